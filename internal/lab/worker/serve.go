package worker

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/bfslab/bfslab/grid"
)

// A Solver describes a solver that a worker offers.
type Solver struct {
	Name     string
	Parent   string
	Idea     string
	New      func() Instance
	Problems []grid.Problem // that it solves
	FromUser bool           // it is not one of the lab's
}

// An Instance is an impls.Solver. A worker for a user's solver alone does not import that package.
type Instance interface {
	fireSolver
	doorsSolver
}

// partialSolver makes an Instance of whichever methods a user's solver has.
type partialSolver struct {
	fireSolver
	doorsSolver
}

type (
	fireSolver interface {
		Escape(*grid.Fire) (int, bool)
	}
	doorsSolver interface{ Treasure(*grid.Doors) bool }
)

// UserSolver offers a user's type S, whose methods are known only once it is compiled.
func UserSolver[S any](name string) Solver {
	newPartial := func() (p partialSolver) {
		solver := any(new(S))
		p.fireSolver, _ = solver.(fireSolver)
		p.doorsSolver, _ = solver.(doorsSolver)
		return p
	}
	s := Solver{Name: name, New: func() Instance { return newPartial() }, FromUser: true}
	if _, isWhole := any((*S)(nil)).(Instance); isWhole {
		s.New = func() Instance { return any(new(S)).(Instance) } // with no wrapper to be charged for
	}
	if newPartial().fireSolver != nil {
		s.Problems = append(s.Problems, grid.ProblemFire)
	}
	if newPartial().doorsSolver != nil {
		s.Problems = append(s.Problems, grid.ProblemDoors)
	}
	return s
}

// New returns a worker of some solvers.
func New(solvers ...Solver) *Worker {
	return &Worker{Solvers: solvers, Now: time.Now, Tick: ClockTick(), Profiler: runtimeProfiler, slots: map[int]*slot{}}
}

// Greeting is the line with which a worker's output starts. What comes before
// it was printed by some package's init. A Handshake follows it, and then Responses.
const Greeting = "bfslab worker\n"

// A Handshake is what a worker has. Its solvers' functions do not travel.
type Handshake struct {
	Solvers []Solver
	Kernel  string
}

// Serve is a worker's main. It carries out the requests on standard input until there are no more.
func (w *Worker) Serve() {
	if err := w.serve(); err != io.EOF {
		panic(err)
	}
}

func (w *Worker) serve() error {
	// A solver reads nothing, and prints to standard error. The files are changed
	// in place, since its package may hold on to them from its start.
	nothing, err := os.Open(os.DevNull)
	if err != nil {
		return err
	}
	input := new(os.File)
	output := new(os.File)
	*input = *os.Stdin
	*output = *os.Stdout
	*os.Stdin = *nothing
	*os.Stdout = *os.Stderr

	fmt.Fprint(output, "\n", Greeting)
	requests := gob.NewDecoder(bufio.NewReader(input))
	responses := gob.NewEncoder(output)
	if err := responses.Encode(Handshake{w.Solvers, w.Kernel}); err != nil {
		return err
	}
	for {
		var request Request
		if err := requests.Decode(&request); err != nil {
			return err
		}
		response, err := w.Do(request)
		if err != nil {
			return err
		}
		if err := responses.Encode(response); err != nil {
			return err
		}
	}
}
