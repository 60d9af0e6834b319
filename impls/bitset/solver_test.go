package bitset_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/bitset"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(bitset.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkBitset(b *testing.B) { gobench.Rung(b, "bitset", "dense", 1000) }
