package bench

import (
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func TestMain(m *testing.M) { gobench.Main(m) }

func BenchmarkFire(b *testing.B)  { gobench.Standard(b, grid.ProblemFire, measure.Ladder()) }
func BenchmarkDoors(b *testing.B) { gobench.Standard(b, grid.ProblemDoors, measure.Ladder()) }
