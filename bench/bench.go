// Package bench holds the lab's benchmarks, and puts an outside solver through
// the same workloads:
//
//	func BenchmarkFire(b *testing.B) {
//		bench.Fire(b, "mine", func() bench.FireSolver { return new(Mine) })
//	}
//
// The names are BenchmarkFire/family=NAME/size=N/impl=NAME, and likewise for
// Doors. One op solves the workload's whole fixed set of grids. Beside time and
// allocations a benchmark reports ns/cell, the time over the grids' total area,
// and retained-B, the memory that the solver holds on to between calls.
//
// # The lab's benchmarks
//
// go test -bench . runs these:
//
//	BenchmarkFire, BenchmarkDoors              every solver on every family
//	BenchmarkUnseenFire, BenchmarkUnseenDoors  auto and singlepass, on more families than gen has
//	BenchmarkRead                              reading and checking clean text, beside bytes.Count
//
// The slow solvers that no other builds on, such as hashset, run only on dense, unless the
// pattern names them. A scene such as dense-exit runs only if the pattern names it. So do these:
//
//	BenchmarkEarly     auto and singlepass, on searches that may end early
//	BenchmarkLearning  short searches on 1 to 128 grids in turn, to show how many the CPU can learn
//	BenchmarkAwkward   auto's speedup over singlepass, on grids that are built to cost auto most
//	BenchmarkWorst     a search for the grid on which auto does worst, for as long as -benchtime says
//
// The flag -worst FILE keeps the grid that BenchmarkWorst finds.
package bench

import (
	"slices"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

// FireSolver is the Fire half of impls.Solver.
type FireSolver interface {
	Escape(g *grid.Fire) (minutes int, ok bool)
}

// DoorsSolver is the Doors half of impls.Solver.
type DoorsSolver interface {
	Treasure(g *grid.Doors) bool
}

// Fire runs a sub-benchmark of b for every Fire workload, each on a solver
// from newSolver. A wrong answer fails it. The lab's own solvers that are named
// in beside run on the same grids, for comparison. One benchmark may call Fire
// for several solvers. Each of the lab's then runs once, and a name of yours that
// is taken gets a number.
func Fire(b *testing.B, name string, newSolver func() FireSolver, beside ...string) {
	mine := func() worker.Instance { return answer.Half{Fire: newSolver().Escape} }
	run(b, grid.ProblemFire, worker.Solver{Name: name, New: mine, FromUser: true}, beside)
}

// Doors is [Fire] for the Doors workloads.
func Doors(b *testing.B, name string, newSolver func() DoorsSolver, beside ...string) {
	mine := func() worker.Instance { return answer.Half{Doors: newSolver().Treasure} }
	run(b, grid.ProblemDoors, worker.Solver{Name: name, New: mine, FromUser: true}, beside)
}

func run(b *testing.B, problem grid.Problem, mine worker.Solver, beside []string) {
	solvers := gobench.Solvers(b, beside...)
	solvers = slices.DeleteFunc(solvers, func(c worker.Solver) bool { return isRepeat(b, problem, c.Name) })
	mine.Name = workload.UniqueName(mine.Name, func(name string) bool { return isRepeat(b, problem, name) })
	gobench.Standard(b, problem, append(solvers, mine))
}

type entry struct {
	b       *testing.B
	problem grid.Problem
	name    string
}

var entered = map[entry]bool{} // benchmarks run one at a time

func isRepeat(b *testing.B, problem grid.Problem, name string) bool {
	defer func() { entered[entry{b, problem, name}] = true }()
	return entered[entry{b, problem, name}]
}
