package rowfill_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkRowfill(b *testing.B) { gobench.Rung(b, "rowfill", "sparse", 1000) }
