package runskip_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/runskip"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(runskip.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkRunskip(b *testing.B) { gobench.Rung(b, "runskip", "corridor", 1000) }
