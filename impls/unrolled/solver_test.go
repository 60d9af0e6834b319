package unrolled_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/unrolled"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(unrolled.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkUnrolled(b *testing.B) { gobench.Rung(b, "unrolled", "open", 316) }
