package rowfill_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/rowfill"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(rowfill.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkRowfill(b *testing.B) { gobench.Rung(b, "rowfill", "sparse", 1000) }
