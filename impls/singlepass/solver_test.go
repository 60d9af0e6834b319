package singlepass_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/singlepass"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(singlepass.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkSinglepass(b *testing.B) { gobench.Rung(b, "singlepass", "doorchain", 316) }
