// Package worker is the program in which solvers are measured. Package client is the other end.
//
// A worker greets, says which solvers it has, and then answers each [Request] on its standard input with a
// [Response] on its standard output (serve.go). A request loads grids, makes a solver, or times one on some of
// the grids. Only the method solve runs under the timer, and it checks every answer, so no time is of a wrong one.
// A worker makes no grids and keeps no statistics, so its heap holds little but the solver's.
//
// Workers are built from this very source, as package main, against any release and in any module.
// So it may import nothing of ours but grid and impls, and only what their first release had.
// It may import no other module either, or a user's go.sum would need new lines.
package worker

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"slices"
	"time"

	"github.com/bfslab/bfslab/grid"
)

// A Grid is a grid on its way to a worker.
type Grid struct {
	Problem    grid.Problem
	Rows, Cols int
	Cells      []byte
	Want       int32 // the right answer, as EncodeAnswer gives it
}

// EncodeAnswer returns an answer as one number: 0 for none, and otherwise twice any minutes, plus 1.
func EncodeAnswer(minutes int, ok bool) int32 {
	if !ok {
		return 0
	}
	return int32(2*min(max(minutes, -1<<29), 1<<29) + 1) // a wild count must not wrap round to a right one
}

// A Request is one message to a worker. It holds up to four steps, which the worker does in
// the order of the fields, and leaves out where their fields are zero. So warming a solver
// up is one message, and the worker needs one type to decode:
//
//	Request{Grids: grids}                      load the grids
//	Request{Slot: 1, Solver: "ring", Count: 4} make a solver, and time it on four grids
//	Request{Slot: 1, First: 2, Count: 1}       time that solver on the third grid
type Request struct {
	// 1. Replace the worker's grids.
	Grids []Grid

	// 2. Choose a slot, since a worker holds several solvers, and put a new solver of this name in it.
	Slot   int
	Solver string

	// 3. Measure memory, each time with a new solver of the slot's kind, in a pass over the grids.
	FindRetained bool // what the solver keeps afterwards
	FindPeak     bool // its PeakHeap

	// 4. Time the slot's solver on Count grids, from number First on. After the last grid comes the first.
	First, Count int
	Cold         bool    // give each grid a new solver
	DetectWrites bool    // report whether the solver changes grid number First
	Profile      Profile // if it has a Mode, take that profile and no time
}

// A Response is what a Request measured.
type Response struct {
	WrongAnswer    *WrongAnswer // the first in any pass over the grids, which it ended
	WroteToGrid    bool         // see Request.DetectWrites
	Time           time.Duration
	Tick           time.Duration // of the clock: Time may be wrong by up to this
	Bytes, Allocs  uint64
	Collections    uint32
	HeapGoal       uint64 // the size at which the collector next runs
	Retained, Peak int64
	// The CPU seconds of the collector and of other Go code, up to the end of the last collection.
	CollectorCPU, UserCPU float64
}

// A WrongAnswer is what a solver said of a grid.
type WrongAnswer struct {
	Index int // of the grid
	Got   int32
}

// A Worker holds grids, and solvers in numbered slots.
type Worker struct {
	Solvers  []Solver // that it has to offer
	Kernel   string   // the vector code in use, if that is known
	Now      func() time.Time
	Tick     time.Duration // by which Now moves
	Profiler Profiler

	grids []grid.Grid
	want  []int32
	slots map[int]*slot
}

type slot struct {
	newSolver func() Instance
	solver    Instance
}

// Do carries out a request.
func (w *Worker) Do(request Request) (response Response, err error) {
	if request.Grids != nil {
		if err := w.load(request.Grids); err != nil {
			return response, err
		}
	}
	if request.Solver != "" {
		w.slots[request.Slot] = w.newSlot(request.Solver)
	}
	s := w.slots[request.Slot]
	if request.FindRetained {
		w.findRetained(s.newSolver, &response)
	}
	if request.FindPeak {
		w.findPeak(s.newSolver, request.Cold, &response)
	}

	solve := func() { response.noteWrongAnswer(w.solve(s, &request)) }
	switch {
	case request.Profile.Mode != "":
		err = request.Profile.record(w.Profiler, solve)
	case request.DetectWrites:
		before := contents(w.grids[request.First])
		w.measure(solve, &response)
		response.WroteToGrid = contents(w.grids[request.First]) != before
	default:
		w.measure(solve, &response)
	}
	return response, err
}

// noteWrongAnswer keeps the first that is not nil.
func (r *Response) noteWrongAnswer(wrong *WrongAnswer) {
	if r.WrongAnswer == nil {
		r.WrongAnswer = wrong
	}
}

// newSlot is given a name that the worker offers.
func (w *Worker) newSlot(name string) *slot {
	i := slices.IndexFunc(w.Solvers, func(s Solver) bool { return s.Name == name })
	return &slot{newSolver: w.Solvers[i].New, solver: w.Solvers[i].New()}
}

func (w *Worker) findRetained(newSolver func() Instance, response *Response) {
	used := &slot{solver: newSolver()}
	response.noteWrongAnswer(w.solve(used, &Request{Count: len(w.grids)}))
	response.Retained = Retained(func() { used.solver = nil })
}

func (w *Worker) findPeak(newSolver func() Instance, isCold bool, response *Response) {
	pass := Request{Count: len(w.grids), Cold: isCold}
	response.Peak = PeakHeap(func() {
		unused := &slot{newSolver: newSolver, solver: newSolver()}
		response.noteWrongAnswer(w.solve(unused, &pass))
	})
}

func (w *Worker) load(grids []Grid) (err error) {
	w.grids = make([]grid.Grid, len(grids))
	w.want = make([]int32, len(grids))
	for i, g := range grids {
		w.want[i] = g.Want
		if g.Problem == grid.ProblemFire {
			w.grids[i], err = grid.NewFire(g.Rows, g.Cols, g.Cells)
		} else {
			w.grids[i], err = grid.NewDoors(g.Rows, g.Cols, g.Cells)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// measure reads the memory statistics outside the timer, since that stops the world.
func (w *Worker) measure(work func(), response *Response) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	began := w.Now()
	work()
	response.Time = w.Now().Sub(began)
	response.Tick = w.Tick
	runtime.ReadMemStats(&after)
	response.Bytes = after.TotalAlloc - before.TotalAlloc
	response.Allocs = after.Mallocs - before.Mallocs
	response.Collections = after.NumGC - before.NumGC
	response.HeapGoal = after.NextGC
	cpu := []metrics.Sample{{Name: "/cpu/classes/gc/total:cpu-seconds"}, {Name: "/cpu/classes/user:cpu-seconds"}}
	metrics.Read(cpu)
	response.CollectorCPU = cpu[0].Value.Float64()
	response.UserCPU = cpu[1].Value.Float64()
}

// solve is all that is timed.
func (w *Worker) solve(s *slot, request *Request) *WrongAnswer {
	next := request.First
	for range request.Count {
		if request.Cold {
			s.solver = s.newSolver()
		}
		var got int32
		if fire, ok := w.grids[next].(*grid.Fire); ok {
			got = EncodeAnswer(s.solver.Escape(fire))
		} else {
			got = EncodeAnswer(0, s.solver.Treasure(w.grids[next].(*grid.Doors)))
		}
		if got != w.want[next] {
			return &WrongAnswer{next, got}
		}
		next++
		if next == len(w.grids) {
			next = 0
		}
	}
	return nil
}

// contents returns all that a solver can write to in a grid.
func contents(g grid.Grid) string {
	if fire, ok := g.(*grid.Fire); ok {
		return fmt.Sprint(string(g.Cells()), fire.Fires())
	}
	return fmt.Sprint(string(g.Cells()), g.(*grid.Doors).Treasures())
}
