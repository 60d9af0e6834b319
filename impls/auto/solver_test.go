package auto_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/auto"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(auto.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkAuto(b *testing.B) { gobench.Rung(b, "auto", "dense", 1000) }
