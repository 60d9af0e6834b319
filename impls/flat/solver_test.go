package flat_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/flat"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(flat.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkFlat(b *testing.B) { gobench.Rung(b, "flat", "dense", 316) }
