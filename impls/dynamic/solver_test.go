package dynamic_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/dynamic"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(dynamic.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkDynamic(b *testing.B) { gobench.Rung(b, "dynamic", "dense", 316) }
