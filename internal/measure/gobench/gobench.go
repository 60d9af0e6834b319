// Package gobench runs workloads under go test -bench.
package gobench

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	seat "github.com/bfslab/bfslab/internal/measure/runner"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// Standard runs every family of a problem at every standard size.
func Standard(b *testing.B, problem grid.Problem, contestants []measure.Contestant) {
	for _, family := range gen.Families() {
		onFamily(b, problem, family.Name, contestants)
	}
}

// Ladder is Standard for the lab's solvers. The side branches are slow, so they
// run on one family only, unless the -bench pattern names them.
func Ladder(b *testing.B, problem grid.Problem) {
	pattern := flagValue("bench")
	for _, family := range gen.Families() {
		contestants := slices.DeleteFunc(measure.Ladder(), func(c measure.Contestant) bool {
			return slices.Contains(measure.SideBranches, c.Name) && family.Name != "dense" && !strings.Contains(pattern, c.Name)
		})
		onFamily(b, problem, family.Name, contestants)
	}
}

func onFamily(b *testing.B, problem grid.Problem, family string, contestants []measure.Contestant) {
	for _, side := range measure.Sizes {
		// The only error is that a stress family is for the other problem.
		if spec, err := measure.Generated(problem, family, measure.Square(side), measure.DefaultSeed); err == nil {
			Run(b, spec, contestants)
		}
	}
}

// Rung runs a solver beside its parent, for both problems, on a family and size
// that show its idea. A family for one problem stands beside dense for the other.
func Rung(b *testing.B, name, family string, side int) {
	names := []string{name}
	if parent := impls.List()[slices.IndexFunc(impls.List(), func(i impls.Info) bool { return i.Name == name })].Parent; parent != "" {
		names = []string{parent, name}
	}
	contestants, _ := measure.Contestants(names)
	PrintSettings()
	for _, problem := range measure.Problems {
		spec, err := measure.Generated(problem, family, measure.Square(side), measure.DefaultSeed)
		if err != nil {
			spec, _ = measure.Generated(problem, "dense", measure.Square(side), measure.DefaultSeed)
		}
		b.Run("problem="+string(problem), func(b *testing.B) { Run(b, spec, contestants) })
	}
}

// Run times each contestant on one workload, as family=F/size=N/impl=NAME below
// b. The grids are made only if the -bench filter lets a contestant through.
//
// The three parts make one sub-benchmark. As three levels, a second call would
// get go test's "#01" in the family's name.
func Run(b *testing.B, spec measure.Spec, contestants []measure.Contestant) {
	PrintSettings()
	for _, c := range contestants {
		_, name, _ := strings.Cut(spec.Name(c.Name), "/")
		b.Run(name, func(b *testing.B) {
			w := Load(b, spec)
			if c.IsUsers {
				trial := seat.Seat{Solvers: map[string]func() impls.Solver{c.Name: c.New}, Now: time.Now}
				if _, err := w.Vet(c.Name, trial.Do); err != nil {
					b.Fatal(err)
				}
			}
			Measure(b, w, c)
		})
	}
}

// Measure is one benchmark: it times c on w, and checks its answers outside the timer.
func Measure(b *testing.B, w *measure.Workload, c measure.Contestant) {
	Begin(b)
	verify := func() {
		if err := w.Verify(c.Name); err != nil {
			b.Fatal(err)
		}
	}
	solver := c.New()
	w.Solve(solver)
	verify()
	b.ReportAllocs()
	for b.Loop() {
		w.Solve(solver)
	}
	verify()
	Report(b, w.Cells, &solver)
}

var profiled []impls.Solver // kept, so that a memory profile shows their buffers as in use

// Report adds the lab's units to a benchmark that has run, and lets go of its solver.
func Report(b *testing.B, cells int, solver *impls.Solver) {
	if flagValue("memprofile") != "" {
		profiled = append(profiled, *solver)
	} else {
		last := []impls.Solver{*solver}
		*solver = nil
		b.ReportMetric(float64(seat.Release(last)), "retained-B")
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(cells), "ns/cell")
}
