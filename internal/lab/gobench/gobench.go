// Package gobench runs workloads under go test -bench. The public package bench is its face to users.
//
// There is no worker here. [Measure] is a plain b.Loop, like a benchmark that a reader would write, on the
// same workloads and under the same names as bfslab bench (gobench.go). The rest of the package mends what
// would make go test's output hard to use:
//
//   - Grids are made only for the benchmarks that the pattern selects, and outside any profile (load.go).
//   - The results get the lab's header, and a profile gets defaults that make it readable (main.go).
//   - A pattern that matches nothing passes in silence, so it gets a hint (hint.go).
//
// Users' tests import this package through bench, so it imports no module that their go.sum would lack.
package gobench

import (
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/lists"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

// Standard runs solvers on every family of a problem, at every standard size. Unless the -bench
// pattern names it, a solver that is listed in slow runs on dense only, and a scene does not run.
func Standard(b *testing.B, problem grid.Problem, solvers []worker.Solver, slow ...string) {
	quick := lists.Filter(solvers, func(s worker.Solver) bool { return !slices.Contains(slow, s.Name) || IsNamed(s.Name) })
	for _, family := range standardFamilies(problem) {
		chosen := quick
		if family == "dense" {
			chosen = solvers
		}
		for _, side := range workload.Sizes {
			Run(b, problem, family, side, chosen)
		}
	}
}

func standardFamilies(problem grid.Problem) (names []string) {
	for _, family := range gen.Families() {
		if slices.Contains(family.Problems, problem) {
			names = append(names, family.Name)
		}
		for _, scene := range gen.Scenes() {
			name := family.Name + "-" + scene.Name
			exists := scene.Problem == problem && !family.Stress
			if exists && IsNamed(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Solvers returns the lab's solvers that have the given names.
func Solvers(b *testing.B, names ...string) (solvers []worker.Solver) {
	for _, name := range names {
		solver, err := worker.LabSolver(name)
		if err != nil {
			b.Fatal(err)
		}
		solvers = append(solvers, solver)
	}
	return solvers
}

// Rung runs a solver beside its parent, for both problems, on a size and on families that show
// its idea. Each problem gets the first of the families that it has, or else dense.
func Rung(b *testing.B, name, family string, side int, moreFamilies ...string) {
	solvers := Solvers(b, strings.Fields(workload.LabParents()[name]+" "+name)...)
	families := slices.Concat([]string{family}, moreFamilies, []string{"dense"})
	for _, problem := range workload.Problems {
		first := slices.IndexFunc(families, func(family string) bool {
			return gen.Series{Family: family, Rows: side, Cols: side}.Check(problem) == nil
		})
		b.Run("problem="+string(problem), func(b *testing.B) { Run(b, problem, families[first], side, solvers) })
	}
}

// Run times each solver on one workload, as family=F/size=N/impl=NAME below b.
// The grids are made only if the -bench filter lets a solver through.
//
// The three parts make one sub-benchmark. As three levels, a second call would
// get go test's "#01" in the family's name.
func Run(b *testing.B, problem grid.Problem, family string, side int, solvers []worker.Solver) {
	var names []string
	for _, solver := range solvers {
		names = append(names, solver.Name)
	}
	printSettings(settings.Values.Line, names)
	for _, solver := range solvers {
		_, name, _ := strings.Cut(workload.Standard(problem, family, side).BenchmarkName(solver.Name), "/")
		b.Run(name, func(b *testing.B) { Measure(b, Load(b, problem, family, side), solver) })
	}
}

// Measure is one benchmark: it times a solver on w, and checks every answer.
func Measure(b *testing.B, w *workload.Workload, s worker.Solver) {
	if s.FromUser {
		resume := PauseMemoryProfile()
		err := client.Validate(s, w)
		resume()
		if err != nil {
			b.Fatal(err)
		}
	}
	var solver impls.Solver = s.New()
	solveAll := func() {
		for i, g := range w.Grids {
			got := answer.From(solver, g)
			if got != w.Want[i] {
				b.Fatal(&workload.WrongAnswer{Workload: w, Solver: s.Name, Index: i, Got: got})
			}
		}
	}
	solveAll()
	b.ReportAllocs()
	for b.Loop() {
		solveAll()
	}
	Report(b, w.Cells, &solver)
}

var profiled []impls.Solver // kept, so that a memory profile shows their buffers as in use

// Report adds the lab's units to a benchmark that has run, and lets go of its solver.
func Report(b *testing.B, cells int, solver *impls.Solver) {
	if flagValue("memprofile") != "" {
		profiled = append(profiled, *solver)
		KeepOnlySolversInMemoryProfile()
	} else {
		retained := worker.Retained(func() { *solver = nil })
		b.ReportMetric(float64(retained), "retained-B")
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(cells), "ns/cell")
}
