package classic

import (
	"fmt"
	"testing"

	"github.com/bfslab/bfslab/bench"
	"github.com/bfslab/bfslab/impls"
)

const family = "dense" // 30% walls, at random

var (
	sizes   = []int{100, 316, 1000}
	solvers = []string{"list", "slice", "ring", "bitset", "singlepass"} // add any name from impls/table.go
)

func BenchmarkFire(b *testing.B) {
	for _, size := range sizes {
		for _, name := range solvers {
			// benchstat can make rows or columns of each key=value in a name.
			b.Run(fmt.Sprintf("family=%s/size=%d/impl=%s", family, size, name), func(b *testing.B) {
				// An op solves several grids, so that the CPU cannot learn one's branches.
				cases, solver := bench.FireCases(b, family, size), newSolver(b, name)
				solveAll := func() {
					for i, c := range cases {
						minutes, ok := solver.Escape(c.Grid)
						if ok != c.OK || ok && minutes != c.Minutes {
							b.Fatalf("case %d: got %d, %v; want %d, %v", i+1, minutes, ok, c.Minutes, c.OK)
						}
					}
				}
				peak := bench.PeakHeap(solveAll) // this first pass also warms the solver up

				b.ReportAllocs()
				for b.Loop() { // only this loop is timed
					solveAll()
				}

				b.ReportMetric(peak, "peak-B")
				bench.Report(b, len(cases)*size*size, &solver)
			})
		}
	}
}

func BenchmarkDoors(b *testing.B) {
	for _, size := range sizes {
		for _, name := range solvers {
			b.Run(fmt.Sprintf("family=%s/size=%d/impl=%s", family, size, name), func(b *testing.B) {
				cases, solver := bench.DoorsCases(b, family, size), newSolver(b, name)
				solveAll := func() {
					for i, c := range cases {
						if solver.Treasure(c.Grid) != c.Found {
							b.Fatalf("case %d: got %v, want %v", i+1, !c.Found, c.Found)
						}
					}
				}
				peak := bench.PeakHeap(solveAll)

				b.ReportAllocs()
				for b.Loop() {
					solveAll()
				}

				b.ReportMetric(peak, "peak-B")
				bench.Report(b, len(cases)*size*size, &solver)
			})
		}
	}
}

func newSolver(b *testing.B, name string) impls.Solver {
	solver, err := impls.New(name)
	if err != nil {
		b.Fatal(err)
	}
	return solver
}
