package bitboard_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/bitboard"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(bitboard.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkBitboard(b *testing.B) { gobench.Rung(b, "bitboard", "dense", 19) }
