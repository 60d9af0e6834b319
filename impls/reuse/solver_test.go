package reuse_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/reuse"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(reuse.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkReuse(b *testing.B) { gobench.Rung(b, "reuse", "dense", 316) }
