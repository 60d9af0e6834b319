package bench

import (
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

// The awkward grids are built to cost a bit-parallel solver more than a queue.
func BenchmarkAwkwardFire(b *testing.B)  { benchmarkAwkward(b, grid.ProblemFire) }
func BenchmarkAwkwardDoors(b *testing.B) { benchmarkAwkward(b, grid.ProblemDoors) }

func benchmarkAwkward(b *testing.B, problem grid.Problem) {
	for _, awkward := range sample.AwkwardGrids(problem) {
		for _, side := range []int{33, 100, 1000} {
			againstSinglepass(b, measure.Spec{Problem: problem, Family: awkward.Name, Size: measure.Square(side), Make: func() ([]grid.Grid, error) {
				return []grid.Grid{awkward.Make(side)}, nil
			}})
		}
	}
}
