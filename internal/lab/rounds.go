package lab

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
	// about that long. Where the clock is coarse, a turn is worker.MinTime instead.
	turnTime = time.Millisecond
	// A solver that allocates leaves the end of a collection to whoever comes
	// next. So its turn goes on until it has filled the heap this many times,
	// which is twice as many collections, unless that would take longestTurn.
	heapsPerTurn = 2
	longestTurn  = 400 * time.Millisecond
)

// A contestant is a solver that takes part in rounds, and the worker that it runs in.
type contestant struct {
	name string
	do   client.DoFunc
}

// A roundPlan says how rounds are played.
type roundPlan struct {
	sampleTime   time.Duration // the least for a solver's turns in one round
	findRetained bool          // also measure what each solver retains
	random       *rand.Rand
}

// rounds are solvers that are warm, and ready to take turns on one workload.
type rounds struct {
	roundPlan
	workload       *workload.Workload
	solvers        []*calibrated // each in the worker's slot of its index
	pastFirstRound bool
}

// A calibrated is a contestant whose share of a round is known.
type calibrated struct {
	contestant
	ops, turns       int     // in a round
	replaceEachRound bool    // it is cheap enough for that
	retained         float64 // NaN if it was not measured
}

// newRounds warms the solvers up, and counts out their samples.
func newRounds(w *workload.Workload, contestants []contestant, plan roundPlan) (*rounds, error) {
	r := &rounds{roundPlan: plan, workload: w}
	for slot, c := range contestants {
		solver, err := r.calibrate(slot, c)
		if err != nil {
			return nil, err
		}
		r.solvers = append(r.solvers, solver)
	}
	return r, nil
}

func (r *rounds) calibrate(slot int, c contestant) (*calibrated, error) {
	grids := len(r.workload.Grids)
	firstPass, err := c.do(worker.Request{Slot: slot, Solver: c.name, FindRetained: r.findRetained, Count: grids})
	if err != nil {
		return nil, err
	}
	s := &calibrated{contestant: c, retained: math.NaN()}
	if r.findRetained {
		s.retained = float64(firstPass.Retained)
	}
	turn := max(turnTime, worker.MinTime(firstPass.Tick))
	s.replaceEachRound = firstPass.Time < max(r.sampleTime, turn)

	// The first pass also grew the solver's buffers, so look again: at all the grids if that is cheap.
	solves := 1
	if s.replaceEachRound {
		solves = grids
	}
	probe, solves, err := client.Probe(c.do, slot, solves)
	if err != nil {
		return nil, err
	}
	op := firstPass.Time
	if s.replaceEachRound {
		op = probe.Time / time.Duration(solves/grids)
	}
	op = max(op, time.Microsecond)

	bytesInAnOp := float64(probe.Bytes) / float64(solves) * float64(grids)
	turn = max(turn, turnForGarbage(op, bytesInAnOp, probe.HeapGoal))
	sample := max(r.sampleTime, turn)
	s.ops = int((sample + op - 1) / op)
	wholeTurns := int(time.Duration(s.ops) * op / turn)
	s.turns = min(max(wholeTurns, 1), s.ops*grids)
	return s, nil
}

// turnForGarbage returns how long a turn must be for a solver to pay for its own collections. It is 0 if those are too rare to matter.
func turnForGarbage(op time.Duration, bytesInAnOp float64, heapGoal uint64) time.Duration {
	timeToFillHeap := float64(op) * float64(heapGoal) / bytesInAnOp
	if timeToFillHeap < float64(longestTurn) {
		return min(time.Duration(heapsPerTurn*timeToFillHeap), longestTurn)
	}
	return 0
}

// next plays a round, and returns for each solver the sum of its turns.
func (r *rounds) next() ([]*benchfmt.Result, error) {
	if err := r.replaceSolvers(); err != nil {
		return nil, err
	}
	grids := len(r.workload.Grids)
	sums := make([]worker.Response, len(r.solvers))
	for _, t := range r.schedule() {
		response, err := r.solvers[t.slot].do(worker.Request{Slot: t.slot, First: t.from % grids, Count: t.to - t.from})
		if err != nil {
			return nil, err
		}
		sums[t.slot].Time += response.Time
		sums[t.slot].Bytes += response.Bytes
		sums[t.slot].Allocs += response.Allocs
	}
	var samples []*benchfmt.Result
	for slot, s := range r.solvers {
		samples = append(samples, newResult(r.workload, s.name, s.ops, sums[slot], s.retained))
	}
	return samples, nil
}

// replaceSolvers gives the cheap solvers new buffers. Where a small buffer happens to lie is
// worth a percent or two. A new one for each round makes that noise, which the intervals then show.
func (r *rounds) replaceSolvers() error {
	for _, slot := range r.random.Perm(len(r.solvers)) {
		s := r.solvers[slot]
		if !s.replaceEachRound || !r.pastFirstRound {
			continue
		}
		if _, err := s.do(worker.Request{Slot: slot, Solver: s.name, Count: len(r.workload.Grids)}); err != nil {
			return err
		}
	}
	r.pastFirstRound = true
	return nil
}

// A turn is some of the solves that make a solver's sample.
type turn struct {
	slot, from, to int
	when           float64 // from 0 to 1 through the round
}

// schedule spreads each solver's turns evenly over the round. Chance decides the
// order of turns that fall together, so nobody always follows the same rival.
func (r *rounds) schedule() (turns []turn) {
	for slot, s := range r.solvers {
		solves := int64(s.ops * len(r.workload.Grids))
		count := int64(s.turns)
		for k := range count {
			turns = append(turns, turn{
				slot: slot,
				from: int(k * solves / count),
				to:   int((k + 1) * solves / count),
				when: (float64(k) + r.random.Float64()) / float64(count),
			})
		}
	}
	slices.SortFunc(turns, func(a, b turn) int { return cmp.Compare(a.when, b.when) })
	return turns
}

// newResult returns a solver's result, from the total of some ops on w. retained is NaN if it was not measured.
func newResult(w *workload.Workload, solver string, ops int, total worker.Response, retained float64) *benchfmt.Result {
	result := benchfile.NewResult(w.BenchmarkName(solver), ops)
	nanoseconds := float64(max(total.Time, 1)) / float64(ops)
	benchfile.Add(result, nanoseconds, "ns/op")
	benchfile.Add(result, nanoseconds/float64(w.Cells), "ns/cell")
	benchfile.Add(result, retained, benchfile.Retained)
	benchfile.Add(result, float64(total.Bytes/uint64(ops)), benchfile.Bytes)
	benchfile.Add(result, float64(total.Allocs/uint64(ops)), benchfile.Allocs)
	return result
}
