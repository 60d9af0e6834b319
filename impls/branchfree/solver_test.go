package branchfree_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/branchfree"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(branchfree.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkBranchfree(b *testing.B) { gobench.Rung(b, "branchfree", "percolation", 316) }
