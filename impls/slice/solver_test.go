package slice_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/slice"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(slice.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkSlice(b *testing.B) { gobench.Rung(b, "slice", "dense", 316) }
