package chanqueue_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/chanqueue"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(chanqueue.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkChanqueue(b *testing.B) { gobench.Rung(b, "chanqueue", "dense", 316) }
