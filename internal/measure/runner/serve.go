package runner

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
)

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
func Serve(profiler Profiler, outsiders ...Outsider) {
	s, offered := Seat{Solvers: map[string]func() impls.Solver{}, Now: time.Now, Profiler: profiler}, map[grid.Problem][]string{}
	offer := func(name string, newSolver func() impls.Solver, solves map[grid.Problem]bool) {
		s.Solvers[name] = newSolver
		for problem, ok := range solves {
			if ok {
				offered[problem] = append(offered[problem], name)
			}
		}
	}
	// A solver reads nothing, and prints to standard error. The files are changed
	// in place, since its package may hold on to them from its start.
	nothing, err := os.Open(os.DevNull)
	if err != nil {
		panic(err)
	}
	input, output := new(os.File), new(os.File)
	*input, *output = *os.Stdin, *os.Stdout
	*os.Stdin, *os.Stdout = *nothing, *os.Stderr
	orders := gob.NewDecoder(bufio.NewReader(input))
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
	err = replies.Encode(offered)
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
