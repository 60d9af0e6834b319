// Package gobench runs workloads under go test -bench.
package gobench

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/measure/seat"
)

// Standard runs every family of a problem at every standard size.
func Standard(b *testing.B, problem grid.Problem, contestants []measure.Contestant) {
	for _, family := range gen.Families() {
		if !slices.Contains(family.Problems, problem) {
			continue
		}
		b.Run("family="+family.Name, func(b *testing.B) {
			for _, size := range measure.Sizes {
				spec, err := measure.Generated(problem, family.Name, size, measure.DefaultSeed)
				if err != nil {
					b.Fatal(err)
				}
				Run(b, spec, contestants)
			}
		})
	}
}

// Run times each contestant on one workload, as size=N/impl=NAME below b. The
// grids are made only if the -bench filter lets a contestant through.
func Run(b *testing.B, spec measure.Spec, contestants []measure.Contestant) {
	printConfiguration()
	b.Run(fmt.Sprintf("size=%d", spec.Size), func(b *testing.B) {
		load := sync.OnceValues(func() (*measure.Workload, error) {
			// Keep the making of grids out of a memory profile.
			defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
			runtime.MemProfileRate = 0
			return spec.Load()
		})
		for _, c := range contestants {
			b.Run("impl="+c.Name, func(b *testing.B) {
				w, err := load()
				if err != nil {
					b.Fatal(err)
				}
				Measure(b, w, c)
			})
		}
	})
}

// Measure is one benchmark: it times c on w, and checks its answers outside the timer.
func Measure(b *testing.B, w *measure.Workload, c measure.Contestant) {
	verify := func() {
		if err := w.Verify(c.Name); err != nil {
			b.Fatal(err)
		}
	}
	solver := []impls.Solver{c.New()} // as Release wants it
	w.Solve(solver[0])
	verify()
	b.ReportAllocs()
	for b.Loop() {
		w.Solve(solver[0])
	}
	verify()
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(w.Cells), "ns/cell")
	b.ReportMetric(float64(seat.Release(solver)), "retained-B")
}
