package hashset_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/hashset"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(hashset.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkHashset(b *testing.B) { gobench.Rung(b, "hashset", "dense", 316) }
