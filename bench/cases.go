package bench

import (
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// A FireCase is a grid and its right answer.
type FireCase struct {
	Grid    *grid.Fire
	Minutes int // 0 if there is no way out
	OK      bool
}

// A DoorsCase is a grid and its right answer.
type DoorsCase struct {
	Grid  *grid.Doors
	Found bool
}

// FireCases returns the grids that one op of the lab's benchmarks solves, for a
// benchmark that you write out, as bench/classic does. Call it first thing inside
// b.Run. Profiles leave out the making of the grids.
func FireCases(b *testing.B, family string, side int) (cases []FireCase) {
	w := load(b, grid.ProblemFire, family, side)
	for i, g := range w.Grids {
		cases = append(cases, FireCase{g.(*grid.Fire), w.Want[i].Minutes, w.Want[i].OK})
	}
	return cases
}

// DoorsCases is [FireCases] for Doors.
func DoorsCases(b *testing.B, family string, side int) (cases []DoorsCase) {
	w := load(b, grid.ProblemDoors, family, side)
	for i, g := range w.Grids {
		cases = append(cases, DoorsCase{g.(*grid.Doors), w.Want[i].OK})
	}
	return cases
}

func load(b *testing.B, problem grid.Problem, family string, side int) *workload.Workload {
	if err := (gen.Series{Family: family, Rows: side, Cols: side}).Check(problem); err != nil {
		b.Fatal(err)
	}
	return gobench.Load(b, problem, family, side)
}

// PeakHeap runs work, and returns the most bytes by which the heap grew meanwhile:
// what work keeps, and its garbage until the collector frees it. Call it outside the timer.
func PeakHeap(work func()) float64 { return float64(worker.PeakHeap(work)) }

// Report follows the b.Loop of a benchmark whose op solves so many cells. It
// reports ns/cell, and retained-B: the memory that setting *solver to nil frees.
func Report(b *testing.B, cells int, solver *impls.Solver) { gobench.Report(b, cells, solver) }
