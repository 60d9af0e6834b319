// Package sampling times solvers against each other, and one build against another.
// They take short turns on the same grids, so that a slow spell of the machine
// falls on all of them alike.
package sampling

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"golang.org/x/perf/benchfmt"
)

const (
	// A machine's speed changes from one millisecond to the next, so turns are
	// about that long. Whatever lasts longer falls on all solvers alike.
	// Where the clock is coarse, a turn is worker.MinTime instead.
	turnTime = time.Millisecond
	// A solver that allocates leaves the end of a collection to whoever comes
	// next. So its turn goes on until it has filled the heap this many times,
	// which is twice as many collections, unless that would take longestTurn.
	heapsPerTurn, longestTurn = 2, 400 * time.Millisecond
)

// A Solver is a solver that takes part in rounds, and the worker that it runs in.
type Solver struct {
	Name string
	Do   client.DoFunc
}

// Rounds are solvers that are warm, and ready to take turns on one workload.
type Rounds struct {
	workload       *workload.Workload
	solvers        []*calibrated // each in the slot of its index
	random         *rand.Rand
	pastFirstRound bool
}

type calibrated struct {
	Solver
	ops, turns       int     // in a round
	replaceEachRound bool    // it is cheap enough for that
	retained         float64 // NaN if it was not measured
}

// NewRounds warms the solvers up, and counts out samples of at least sampleTime.
// With findRetained it also measures what each retains.
func NewRounds(w *workload.Workload, solvers []Solver, sampleTime time.Duration, findRetained bool, random *rand.Rand) (*Rounds, error) {
	r := &Rounds{workload: w, random: random}
	for slot, solver := range solvers {
		r.solvers = append(r.solvers, &calibrated{Solver: solver, retained: math.NaN()})
		if err := r.calibrate(slot, sampleTime, findRetained); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Rounds) calibrate(slot int, sampleTime time.Duration, findRetained bool) error {
	s, grids := r.solvers[slot], len(r.workload.Grids)
	pass, err := s.Do(worker.Request{Slot: slot, Solver: s.Name, FindRetained: findRetained, Count: grids})
	if err != nil {
		return err
	}
	if findRetained {
		s.retained = float64(pass.Retained)
	}
	turn := max(turnTime, worker.MinTime(pass.Tick))
	// The first pass also grew the solver's buffers, so look again: at all the
	// grids if that is cheap.
	probed := 1
	s.replaceEachRound = pass.Time < max(sampleTime, turn)
	if s.replaceEachRound {
		probed = grids
	}
	probe, probed, err := client.Probe(s.Do, slot, probed)
	if err != nil {
		return err
	}
	op := pass.Time
	if s.replaceEachRound {
		op = probe.Time / time.Duration(probed/grids)
	}
	op = max(op, time.Microsecond)
	toFillHeap := float64(op) / float64(grids) * float64(probe.HeapGoal) * float64(probed) / float64(probe.Bytes)
	if toFillHeap < float64(longestTurn) {
		turn = max(turn, min(time.Duration(heapsPerTurn*toFillHeap), longestTurn))
	}
	s.ops = int((max(sampleTime, turn) + op - 1) / op)
	s.turns = min(max(int(time.Duration(s.ops)*op/turn), 1), s.ops*grids)
	return nil
}

// Next plays a round, and returns for each solver the sum of its turns.
func (r *Rounds) Next() ([]*benchfmt.Result, error) {
	grids := len(r.workload.Grids)
	// Where a small buffer happens to lie is worth a percent or two. A new one
	// for each round makes that noise, which the intervals then show.
	for _, slot := range r.random.Perm(len(r.solvers)) {
		if s := r.solvers[slot]; s.replaceEachRound && r.pastFirstRound {
			if _, err := s.Do(worker.Request{Slot: slot, Solver: s.Name, Count: grids}); err != nil {
				return nil, err
			}
		}
	}
	r.pastFirstRound = true
	sums := make([]worker.Response, len(r.solvers))
	for _, t := range r.schedule() {
		response, err := r.solvers[t.slot].Do(worker.Request{Slot: t.slot, First: t.from % grids, Count: t.to - t.from})
		if err != nil {
			return nil, err
		}
		sums[t.slot].Time += response.Time
		sums[t.slot].Bytes += response.Bytes
		sums[t.slot].Allocs += response.Allocs
	}
	var samples []*benchfmt.Result
	for slot, s := range r.solvers {
		samples = append(samples, NewResult(r.workload, s.Name, s.ops, sums[slot], s.retained))
	}
	return samples, nil
}

// A turn is some of the solves that make a solver's sample.
type turn struct {
	slot, from, to int
	when           float64 // from 0 to 1 through the round
}

// schedule spreads each solver's turns evenly over the round. Chance decides the
// order of turns that fall together, so nobody always follows the same rival.
func (r *Rounds) schedule() (turns []turn) {
	for slot, s := range r.solvers {
		solves, count := int64(s.ops*len(r.workload.Grids)), int64(s.turns)
		for k := range count {
			when := (float64(k) + r.random.Float64()) / float64(count)
			turns = append(turns, turn{slot, int(k * solves / count), int((k + 1) * solves / count), when})
		}
	}
	slices.SortFunc(turns, func(a, b turn) int { return cmp.Compare(a.when, b.when) })
	return turns
}

// NewResult returns a solver's result, from the total of some ops on w. retained is NaN if it was not measured.
func NewResult(w *workload.Workload, solver string, ops int, total worker.Response, retained float64) *benchfmt.Result {
	result := benchfile.NewResult(w.BenchmarkName(solver), ops)
	nanoseconds := float64(max(total.Time, 1)) / float64(ops)
	benchfile.Add(result, nanoseconds, "ns/op")
	benchfile.Add(result, nanoseconds/float64(w.Cells), "ns/cell")
	benchfile.Add(result, retained, benchfile.Retained)
	benchfile.Add(result, float64(total.Bytes/uint64(ops)), benchfile.Bytes)
	benchfile.Add(result, float64(total.Allocs/uint64(ops)), benchfile.Allocs)
	return result
}
