package tiles_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkTiles(b *testing.B) { gobench.Rung(b, "tiles", "dense", 1000) }
