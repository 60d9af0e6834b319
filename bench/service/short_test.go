package service

import (
	"fmt"
	"testing"

	"github.com/bfslab/bfslab/bench"
	"github.com/bfslab/bfslab/impls"
)

// The goal is 50 steps from the start, among 30% walls.
const (
	doorsFamily = "dense-near"
	fireFamily  = "dense-exit"
)

var (
	sizes   = []int{100, 316, 1000}
	solvers = []string{"list", "slice", "ring", "bitset", "singlepass", "stamps"} // add any name from impls/table.go
)

// The search is as long at every size, so a time that grows with the size is spent on the grid as a whole.
func BenchmarkShortDoors(b *testing.B) {
	for _, size := range sizes {
		for _, name := range solvers {
			b.Run(fmt.Sprintf("family=%s/size=%d/impl=%s", doorsFamily, size, name), func(b *testing.B) {
				cases := bench.DoorsCases(b, doorsFamily, size)
				solver := newSolver(b, name)
				for _, c := range cases { // this warms the solver up
					treasure(b, solver, c)
				}

				b.ReportAllocs()
				for i := 0; b.Loop(); i++ { // the grids take turns, so that the CPU cannot learn one's branches
					treasure(b, solver, cases[i%len(cases)])
				}
				bench.Report(b, size*size, &solver)
			})
		}
	}
}

func BenchmarkShortFire(b *testing.B) {
	for _, size := range sizes {
		for _, name := range solvers {
			b.Run(fmt.Sprintf("family=%s/size=%d/impl=%s", fireFamily, size, name), func(b *testing.B) {
				cases := bench.FireCases(b, fireFamily, size)
				solver := newSolver(b, name)
				for _, c := range cases {
					escape(b, solver, c)
				}

				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					escape(b, solver, cases[i%len(cases)])
				}
				bench.Report(b, size*size, &solver)
			})
		}
	}
}

// treasure and escape search, and check the answer. They use Errorf, since only a benchmark's own goroutine may call Fatalf.

func treasure(b *testing.B, solver impls.Solver, c bench.DoorsCase) {
	if found := solver.Treasure(c.Grid); found != c.Found && !b.Failed() {
		b.Errorf("got %v, want %v", found, c.Found)
	}
}

func escape(b *testing.B, solver impls.Solver, c bench.FireCase) {
	minutes, ok := solver.Escape(c.Grid)
	isRight := ok == c.OK && minutes == c.Minutes
	if !isRight && !b.Failed() {
		b.Errorf("got %d, %v; want %d, %v", minutes, ok, c.Minutes, c.OK)
	}
}

func newSolver(b *testing.B, name string) impls.Solver {
	solver, err := impls.New(name)
	if err != nil {
		b.Fatal(err)
	}
	return solver
}
