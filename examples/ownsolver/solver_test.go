package ownsolver

import (
	"testing"

	"github.com/bfslab/bfslab/bench"
	"github.com/bfslab/bfslab/impls/impltest"
)

func TestSolver(t *testing.T) {
	if err := impltest.CheckFire(new(Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkFire(b *testing.B) {
	bench.Fire(b, "mine", func() bench.FireSolver { return new(Solver) }, "singlepass")
}
