package ring_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/ring"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(ring.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkRing(b *testing.B) { gobench.Rung(b, "ring", "dense", 1000) }
