package tiles_test

import (
	"testing"

	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/tiles"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(tiles.Solver)); err != nil {
		t.Error(err)
	}
}

func BenchmarkTiles(b *testing.B) { gobench.Rung(b, "tiles", "dense", 1000) }
