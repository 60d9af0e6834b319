// Package seat is where a solver sits while it is measured: it is handed grids,
// solves them when told, and reports times and answers.
//
// The command uses a Seat directly, and also builds this very code into worker
// programs, against any release and in any module. So it may import nothing of
// ours but grid and impls, and only what their first release had.
package runner

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
)

// A Grid is a grid on its way to a worker.
type Grid struct {
	Problem    grid.Problem
	Rows, Cols int
	Cells      []byte
}

// An Order says what to do. Its parts are done in this sequence, where they are set.
type Order struct {
	Grids  []Grid // replace the seat's
	Solver string // take a new one of this name
	Weigh  bool   // find what such a solver retains
	Peak   bool   // and its PeakHeap in one pass
	// Solve Count grids, from number First on and round again. With Cold, each
	// gets a new solver.
	First, Count int
	Cold         bool
	Guard        bool    // see whether that solving changes grid number First
	Profile      Profile // of that solving, if it has a Mode
}

// A Reply is what carrying out an Order measured.
type Reply struct {
	Answers        []int32 // see Code
	Time           time.Duration
	Bytes, Allocs  uint64
	Collections    uint32
	HeapGoal       uint64 // the size at which the collector next runs
	Retained, Peak int64
	Changed        bool // see Order.Guard
	// The process's CPU seconds up to the end of the last collection.
	CollectorCPU, OwnCPU float64
}

// Code is an answer as one number: 0 for none, and otherwise 1 plus any minutes.
func Code(minutes int, ok bool) int32 {
	if !ok {
		return 0
	}
	return int32(min(max(minutes, 0), 1<<30) + 1) // a wild count must not wrap round to a right one
}

// A Seat holds grids and one solver.
type Seat struct {
	Solvers  map[string]func() impls.Solver
	Grids    []grid.Grid
	Now      func() time.Time
	Profiler Profiler

	newSolver func() impls.Solver
	solver    impls.Solver
	answers   []int32
}

// Do carries out an order. The reply's Answers are valid until the next.
func (s *Seat) Do(o Order) (r Reply, err error) {
	if o.Grids != nil {
		s.Grids = make([]grid.Grid, len(o.Grids))
	}
	for i, g := range o.Grids {
		if g.Problem == grid.ProblemFire {
			s.Grids[i], err = grid.NewFire(g.Rows, g.Cols, g.Cells)
		} else {
			s.Grids[i], err = grid.NewDoors(g.Rows, g.Cols, g.Cells)
		}
		if err != nil {
			return r, err
		}
	}
	if o.Solver != "" {
		s.newSolver = s.Solvers[o.Solver]
		s.solver = s.newSolver()
	}
	if o.Weigh {
		r.Retained = s.weigh()
	}
	if o.Peak {
		trial, answers := Seat{Grids: s.Grids, newSolver: s.newSolver}, make([]int32, len(s.Grids))
		r.Peak = PeakHeap(func() {
			trial.solver = s.newSolver()
			trial.solve(answers, 0, o.Cold)
		})
	}
	if cap(s.answers) < o.Count {
		s.answers = make([]int32, o.Count)
	}
	r.Answers = s.answers[:o.Count]

	if o.Profile.Mode != "" {
		return r, o.Profile.record(s.Profiler, func() { s.solve(r.Answers, o.First, o.Cold) })
	}

	if o.Guard {
		was := contents(s.Grids[o.First])
		defer func() { r.Changed = contents(s.Grids[o.First]) != was }()
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	began := s.Now()
	s.solve(r.Answers, o.First, o.Cold)
	r.Time = s.Now().Sub(began)
	runtime.ReadMemStats(&after)
	r.Bytes, r.Allocs = after.TotalAlloc-before.TotalAlloc, after.Mallocs-before.Mallocs
	r.Collections, r.HeapGoal = after.NumGC-before.NumGC, after.NextGC
	if r.Collections > 0 || o.Weigh { // weighing collects too
		cpu := []metrics.Sample{{Name: "/cpu/classes/gc/total:cpu-seconds"}, {Name: "/cpu/classes/user:cpu-seconds"}}
		metrics.Read(cpu)
		r.CollectorCPU, r.OwnCPU = cpu[0].Value.Float64(), cpu[1].Value.Float64()
	}
	return r, nil
}

// contents returns all that a solver can write to in a grid.
func contents(g grid.Grid) string {
	if fire, ok := g.(*grid.Fire); ok {
		return fmt.Sprint(string(g.Cells()), fire.Fires())
	}
	return fmt.Sprint(string(g.Cells()), g.(*grid.Doors).Treasures())
}

// solve is all that is timed.
func (s *Seat) solve(answers []int32, next int, cold bool) {
	for i := range answers {
		if cold {
			s.solver = s.newSolver()
		}
		if fire, ok := s.Grids[next].(*grid.Fire); ok {
			answers[i] = Code(s.solver.Escape(fire))
		} else {
			answers[i] = Code(0, s.solver.Treasure(s.Grids[next].(*grid.Doors)))
		}
		if next++; next == len(s.Grids) {
			next = 0
		}
	}
}

// weigh measures what a new solver holds on to after one pass over the grids.
// The runtime's own heap wobbles by a few hundred bytes, so a small figure is
// the mean of many solvers.
func (s *Seat) weigh() int64 {
	const beyondWobbles, many = 8 << 10, 16
	mean := func(n int) int64 {
		solvers := make([]impls.Solver, n)
		for i := range solvers {
			trial := Seat{Grids: s.Grids, solver: s.newSolver()}
			trial.solve(make([]int32, len(s.Grids)), 0, false)
			solvers[i] = trial.solver
		}
		return Release(solvers)
	}
	began := s.Now()
	if one := mean(1); one >= beyondWobbles || s.Now().Sub(began) > 50*time.Millisecond {
		return one
	}
	return mean(many)
}
