package beeline_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/beeline"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(beeline.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkBeeline(b *testing.B) { gobench.Rung(b, "beeline", "open", 1000) }
