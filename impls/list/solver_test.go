package list_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/list"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(list.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkList(b *testing.B) { gobench.Rung(b, "list", "dense", 316) }
