package generic_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/generic"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(generic.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkGeneric(b *testing.B) { gobench.Rung(b, "generic", "dense", 316) }
