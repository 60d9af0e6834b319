package twopass_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/twopass"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(twopass.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkTwopass(b *testing.B) { gobench.Rung(b, "twopass", "dense", 316) }
