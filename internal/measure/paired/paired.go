// Package paired times solvers against each other. Every solver runs once a
// round on each workload, back to back and in a rotating order, so that a slow
// spell of the machine falls on all of them alike.
package paired

import (
	"context"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

// sampleTime is the least that one sample lasts. A slower op runs once.
const sampleTime = 20 * time.Millisecond

// A Plan says what to measure.
type Plan struct {
	Specs       []measure.Spec
	Contestants []measure.Contestant
	Rounds      int
	// Progress, if set, is called after each of Steps steps, outside the timer.
	Progress func()
	now      func() time.Time // a test's clock
}

// Steps returns how often Run calls Progress.
func (p Plan) Steps() int { return len(p.Specs) * (p.Rounds + 1) }

// A Sample is one timing of a solver on a workload.
type Sample struct {
	Name          string
	Ops, Cells    int
	Time          time.Duration
	Bytes, Allocs uint64
	Retained      int64
}

func (s Sample) nsPerOp() float64 { return float64(s.Time.Nanoseconds()) / float64(s.Ops) }

// A Round is one sample of every solver on every workload, in the plan's order.
type Round struct {
	Samples []Sample
	// Controls has, for each workload, two samples of the same solver.
	Controls [][2]Sample
}

// heat is a workload with its solvers warm and their ops counted out.
type heat struct {
	*measure.Workload
	entries []entry // the last is the control: a second go for the solver at twin
	twin    int
	now     func() time.Time
}

type entry struct {
	name     string
	solver   answer.Solver
	ops      int
	retained int64
}

// Run returns the rounds that were finished. It ends early with ctx's error, or
// with a *measure.WrongAnswer. It does not wait for an interrupted solve, which
// may take many seconds, but leaves it to end in the background.
func (p Plan) Run(ctx context.Context) (rounds []Round, err error) {
	if p.now == nil {
		p.now = time.Now
	}
	finished, done := make(chan Round), make(chan error, 1)
	go func() { done <- p.run(ctx, finished) }()
	for {
		select {
		case round := <-finished:
			rounds = append(rounds, round)
		case err := <-done:
			return rounds, err
		case <-ctx.Done():
			return rounds, ctx.Err()
		}
	}
}

func (p Plan) run(ctx context.Context, finished chan<- Round) (err error) {
	var heats []heat
	solvers := make([]answer.Solver, len(p.Contestants)) // one each, for all workloads
	for _, spec := range p.Specs {
		h, err := p.prepare(ctx, spec, solvers)
		if err != nil {
			return err
		}
		heats = append(heats, h)
		p.step()
	}
	for turn := range p.Rounds {
		var round Round
		for _, h := range heats {
			samples := make([]Sample, len(h.entries))
			for _, i := range order(len(h.entries), turn) {
				if samples[i], err = h.sample(ctx, h.entries[i]); err != nil {
					return err
				}
			}
			control := len(samples) - 1
			round.Samples = append(round.Samples, samples[:control]...)
			round.Controls = append(round.Controls, [2]Sample{samples[h.twin], samples[control]})
			p.step()
		}
		select {
		case finished <- round:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// order starts one further on each turn, and runs backwards on odd ones, so
// that nobody always follows the same rival.
func order(n, turn int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = (turn + i*(1+turn%2*(n-2))) % n
	}
	return indices
}

func (p Plan) step() {
	if p.Progress != nil {
		p.Progress()
	}
}

func (p Plan) prepare(ctx context.Context, spec measure.Spec, solvers []answer.Solver) (heat, error) {
	w, err := spec.Load()
	if err != nil {
		return heat{}, err
	}
	h := heat{Workload: w, now: p.now, twin: len(p.Contestants) - 1}
	for i, c := range p.Contestants {
		if solvers[i] == nil {
			solvers[i] = c.New()
		}
		e := entry{name: c.Name, solver: solvers[i], ops: 1, retained: retained(w, c)}
		warmUp, err := h.sample(ctx, e)
		if err == nil && warmUp.Time < 2*sampleTime {
			warmUp, err = h.sample(ctx, e)
		}
		if err != nil {
			return heat{}, err
		}
		e.ops += int(sampleTime / max(warmUp.Time, time.Microsecond))
		if c.Name == "singlepass" { // the yardstick, and of middling speed
			h.twin = i
		}
		h.entries = append(h.entries, e)
	}
	h.entries = append(h.entries, h.entries[h.twin])
	return h, nil
}

// retained measures what a new solver holds on to after one op. The runtime's
// own heap wobbles by a few hundred bytes, and this figure goes into every round,
// where a wobble would look like a change. So a small one is the mean of many solvers.
func retained(w *measure.Workload, c measure.Contestant) int64 {
	const beyondWobbles, many = 8 << 10, 16
	measure := func(n int) int64 {
		solvers := make([]answer.Solver, n)
		for i := range solvers {
			solvers[i] = c.New()
			w.Solve(solvers[i])
		}
		return measure.Release(solvers)
	}
	if one := measure(1); one >= beyondWobbles {
		return one
	}
	return measure(many)
}

func (h heat) sample(ctx context.Context, e entry) (Sample, error) {
	if err := ctx.Err(); err != nil {
		return Sample{}, err
	}
	var before, after runtime.MemStats
	runtime.GC() // the last solver's garbage is not this one's to collect
	runtime.ReadMemStats(&before)
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent(before.HeapAlloc, h.Cells+int(e.retained))))
	began := h.now()
	for range e.ops {
		h.Solve(e.solver)
	}
	elapsed := h.now().Sub(began)
	runtime.ReadMemStats(&after)
	return Sample{
		Name: h.Name(e.name), Ops: e.ops, Cells: h.Cells, Time: max(elapsed, 1), Retained: e.retained,
		Bytes: after.TotalAlloc - before.TotalAlloc, Allocs: after.Mallocs - before.Mallocs,
	}, h.Verify(e.name)
}

// gcPercent makes the collector run as often as it would if only this workload
// and solver were in memory, as under go test. Otherwise all the other grids
// would raise its goal, and spare a solver that allocates most of its cycles.
func gcPercent(live uint64, own int) int {
	const leastGrowth = 4 << 20 // the runtime's smallest goal
	return min(max(int(100*uint64(max(own, leastGrowth))/live), 1), 100)
}
