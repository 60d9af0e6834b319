// Package seat is where a solver sits while it is measured: it is handed grids,
// solves them when told, and reports times and answers.
//
// The command uses a Seat directly, and also builds this very file into worker
// programs, against any release and in any module. So it may import nothing of
// ours but grid and impls, and only what their first release had.
package seat

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"runtime"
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
	// Solve Count grids, from number First on and round again. With Cold, each
	// gets a new solver.
	First, Count int
	Cold         bool
}

// A Reply is what carrying out an Order measured.
type Reply struct {
	Answers       []int32 // see Code
	Time          time.Duration
	Bytes, Allocs uint64
	Collections   uint32
	HeapGoal      uint64 // the size at which the collector next runs
	Retained      int64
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
	Solvers map[string]func() impls.Solver
	Grids   []grid.Grid
	Now     func() time.Time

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
	if cap(s.answers) < o.Count {
		s.answers = make([]int32, o.Count)
	}
	r.Answers = s.answers[:o.Count]

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	began := s.Now()
	s.solve(r.Answers, o.First, o.Cold)
	r.Time = s.Now().Sub(began)
	runtime.ReadMemStats(&after)
	r.Bytes, r.Allocs = after.TotalAlloc-before.TotalAlloc, after.Mallocs-before.Mallocs
	r.Collections, r.HeapGoal = after.NumGC-before.NumGC, after.NextGC
	return r, nil
}

// solve is all that is timed.
func (s *Seat) solve(answers []int32, next int, cold bool) {
	for i := range answers {
		if cold {
			s.solver = s.newSolver()
		}
		answers[i] = answerOf(s.solver, s.Grids[next])
		if next++; next == len(s.Grids) {
			next = 0
		}
	}
}

func answerOf(solver impls.Solver, g grid.Grid) int32 {
	if fire, ok := g.(*grid.Fire); ok {
		return Code(solver.Escape(fire))
	}
	return Code(0, solver.Treasure(g.(*grid.Doors)))
}

// weigh measures what a new solver holds on to after one pass over the grids.
// The runtime's own heap wobbles by a few hundred bytes, so a small figure is
// the mean of many solvers.
func (s *Seat) weigh() int64 {
	const beyondWobbles, many = 8 << 10, 16
	mean := func(n int) int64 {
		solvers := make([]impls.Solver, n)
		for i := range solvers {
			solvers[i] = s.newSolver()
			for _, g := range s.Grids {
				answerOf(solvers[i], g)
			}
		}
		return Release(solvers)
	}
	began := s.Now()
	if one := mean(1); one >= beyondWobbles || s.Now().Sub(began) > 50*time.Millisecond {
		return one
	}
	return mean(many)
}

// Release drops the last references to solvers, and returns the heap memory that
// each held on to. Nothing else may be allocating.
func Release(solvers []impls.Solver) (retained int64) {
	with := liveHeap()
	clear(solvers)
	without := liveHeap()
	runtime.KeepAlive(solvers)
	return max(with-without, 0) / int64(len(solvers))
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // what a sync.Pool or a finaliser holds goes only in the second cycle
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// An Outsider is a solver from a user's package. A half that it lacks is nil.
type Outsider struct {
	Name string
	New  func() Halves
}

// Halves makes an impls.Solver of whichever methods an outsider has.
type Halves struct {
	fire
	doors
}

type (
	fire interface {
		Escape(*grid.Fire) (int, bool)
	}
	doors interface{ Treasure(*grid.Doors) bool }
)

// HalvesOf returns a new S, whose methods are known only once it is compiled.
func HalvesOf[S any]() (h Halves) {
	solver := any(new(S))
	h.fire, _ = solver.(fire)
	h.doors, _ = solver.(doors)
	return h
}

// Greeting is the line with which a worker's replies start. What comes before
// it was printed by some package's init.
const Greeting = "bfslab worker\n"

// Serve is a worker's main. It greets, lists the solvers of each problem, and
// then carries out the orders on standard input until there are no more.
func Serve(outsiders ...Outsider) {
	s, offered := Seat{Solvers: map[string]func() impls.Solver{}, Now: time.Now}, map[grid.Problem][]string{}
	offer := func(name string, newSolver func() impls.Solver, solves map[grid.Problem]bool) {
		s.Solvers[name] = newSolver
		for problem, ok := range solves {
			if ok {
				offered[problem] = append(offered[problem], name)
			}
		}
	}
	orders, output := gob.NewDecoder(bufio.NewReader(os.Stdin)), os.Stdout
	os.Stdout = os.Stderr // for whatever a solver prints
	for _, info := range impls.List() {
		offer(info.Name, func() impls.Solver {
			solver, _ := impls.New(info.Name)
			return solver
		}, map[grid.Problem]bool{grid.ProblemFire: true, grid.ProblemDoors: true})
	}
	for _, o := range outsiders {
		has := o.New()
		offer(o.Name, func() impls.Solver { return o.New() }, map[grid.Problem]bool{grid.ProblemFire: has.fire != nil, grid.ProblemDoors: has.doors != nil})
	}
	fmt.Fprint(output, "\n", Greeting)
	replies := gob.NewEncoder(output)
	err := replies.Encode(offered)
	for err == nil {
		var order Order
		var reply Reply
		if err = orders.Decode(&order); err == nil {
			reply, err = s.Do(order)
		}
		if err == nil {
			err = replies.Encode(reply)
		}
	}
	if err != io.EOF {
		panic(err)
	}
}
