package timing

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	seat "github.com/bfslab/bfslab/internal/measure/runner"
	measure "github.com/bfslab/bfslab/internal/workload"
)

const (
	// A machine's speed changes from one millisecond to the next, so turns are
	// about that long. Whatever lasts longer falls on all entrants alike.
	turnTime = time.Millisecond
	// A solver that allocates leaves the end of a collection to whoever comes
	// next. So its turn goes on until it has filled the heap this many times,
	// which is twice as many collections, unless that would take longestTurn.
	heapsPerTurn, longestTurn = 2, 400 * time.Millisecond
)

// A Seat holds a solver and the workload's grids, here or in a worker.
type Seat interface {
	Do(seat.Order) (seat.Reply, error)
}

// An Entrant is a solver in a seat of its own.
type Entrant struct {
	Solver string
	Seat   Seat
	Side   string // names its build in an error, where there are two
}

// A Sample is the sum of an entrant's turns in one round.
type Sample struct {
	Name          string // the benchmark's
	Ops, Cells    int
	Time          time.Duration
	Bytes, Allocs uint64
	Retained      int64 // negative if it was not measured
}

// NsPerOp returns the time for one pass over the grids.
func (s Sample) NsPerOp() float64 { return float64(max(s.Time, 1)) / float64(s.Ops) }

// A Heat is entrants that are warm and ready to take turns on one workload.
type Heat struct {
	workload *measure.Workload
	entries  []*entry
	random   *rand.Rand
	begun    bool
}

type entry struct {
	Entrant
	ops, turns int  // in a round
	renew      bool // its solver is cheap enough to replace for each round
	retained   int64
}

// NewHeat warms the entrants up, and counts out samples of at least sampleTime.
// With weigh it also measures what each retains.
func NewHeat(ctx context.Context, w *measure.Workload, entrants []Entrant, sampleTime time.Duration, weigh bool, random *rand.Rand) (*Heat, error) {
	h := &Heat{workload: w, random: random}
	for _, entrant := range entrants {
		e := &entry{Entrant: entrant, retained: -1}
		if err := h.calibrate(ctx, e, sampleTime, weigh); err != nil {
			return nil, err
		}
		h.entries = append(h.entries, e)
	}
	return h, nil
}

func (h *Heat) calibrate(ctx context.Context, e *entry, sampleTime time.Duration, weigh bool) error {
	grids := len(h.workload.Grids)
	pass, err := h.do(ctx, e, seat.Order{Solver: e.Solver, Weigh: weigh, Count: grids})
	if err != nil {
		return err
	} else if weigh {
		e.retained = pass.Retained
	}
	// The first pass also grew the solver's buffers, so look again: at all the
	// grids if that is cheap.
	probed := 1
	if e.renew = pass.Time < sampleTime; e.renew {
		probed = grids
	}
	probe, err := h.do(ctx, e, seat.Order{Count: probed})
	if e.renew {
		pass = probe
	}
	op, turn := max(pass.Time, time.Microsecond), turnTime
	toFillHeap := float64(op) / float64(grids) * float64(probe.HeapGoal) * float64(probed) / float64(probe.Bytes)
	if toFillHeap < float64(longestTurn) {
		turn = min(max(turn, time.Duration(heapsPerTurn*toFillHeap)), longestTurn)
	}
	e.ops = int((max(sampleTime, turn) + op - 1) / op)
	e.turns = min(max(int(time.Duration(e.ops)*op/turn), 1), e.ops*grids)
	return err
}

// do gives an order, and checks the answers.
func (h *Heat) do(ctx context.Context, e *entry, order seat.Order) (seat.Reply, error) {
	if err := ctx.Err(); err != nil {
		return seat.Reply{}, err
	}
	order.Cold = h.workload.Cold
	reply, err := e.Seat.Do(order)
	if err != nil {
		return reply, err
	}
	if err = h.workload.Check(e.Solver, order.First, reply.Answers); err != nil && e.Side != "" {
		err = fmt.Errorf("%s: %w", e.Side, err)
	}
	return reply, err
}

// Round returns a sample for each entrant.
func (h *Heat) Round(ctx context.Context) ([]Sample, error) {
	grids, samples := len(h.workload.Grids), make([]Sample, len(h.entries))
	for _, i := range h.random.Perm(len(h.entries)) {
		e := h.entries[i]
		samples[i] = Sample{Name: h.workload.Name(e.Solver), Ops: e.ops, Cells: h.workload.Cells, Retained: e.retained}
		// Where a small buffer happens to lie is worth a percent or two. A new one
		// for each round makes that noise, which the intervals then show.
		if e.renew && h.begun {
			if _, err := h.do(ctx, e, seat.Order{Solver: e.Solver, Count: grids}); err != nil {
				return nil, err
			}
		}
	}
	h.begun = true
	for _, t := range h.schedule() {
		reply, err := h.do(ctx, h.entries[t.entry], seat.Order{First: t.from % grids, Count: t.to - t.from})
		if err != nil {
			return nil, err
		}
		s := &samples[t.entry]
		s.Time, s.Bytes, s.Allocs = s.Time+reply.Time, s.Bytes+reply.Bytes, s.Allocs+reply.Allocs
	}
	return samples, nil
}

// A turn is some of the solves that make an entry's sample.
type turn struct {
	entry, from, to int
	when            float64 // from 0 to 1 through the round
}

// schedule spreads each entry's turns evenly over the round. Chance decides the
// order of turns that fall together, so nobody always follows the same rival.
func (h *Heat) schedule() (turns []turn) {
	for i, e := range h.entries {
		solves := int64(e.ops * len(h.workload.Grids))
		for k, n := int64(0), int64(e.turns); k < n; k++ {
			turns = append(turns, turn{i, int(k * solves / n), int((k + 1) * solves / n), (float64(k) + h.random.Float64()) / float64(n)})
		}
	}
	slices.SortFunc(turns, func(a, b turn) int { return cmp.Compare(a.when, b.when) })
	return turns
}
