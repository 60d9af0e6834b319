package bench

import (
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

func BenchmarkUnseenFire(b *testing.B)  { benchmarkUnseen(b, grid.ProblemFire) }
func BenchmarkUnseenDoors(b *testing.B) { benchmarkUnseen(b, grid.ProblemDoors) }

// benchmarkUnseen runs singlepass and auto on terrains that package gen does not have.
func benchmarkUnseen(b *testing.B, problem grid.Problem) {
	for _, family := range workload.UnseenFamilies() {
		gobench.Run(b, problem, family, workload.UnseenSide, gobench.Solvers(b, "singlepass", "auto"))
	}
}
