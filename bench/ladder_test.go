package bench

import (
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/gobench"
	"github.com/bfslab/bfslab/internal/workload"
)

func TestMain(m *testing.M) { gobench.Main(m) }

func BenchmarkFire(b *testing.B)  { gobench.Standard(b, grid.ProblemFire, workload.Ladder()) }
func BenchmarkDoors(b *testing.B) { gobench.Standard(b, grid.ProblemDoors, workload.Ladder()) }
