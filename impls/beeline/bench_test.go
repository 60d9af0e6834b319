package beeline_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkBeeline(b *testing.B) { gobench.Rung(b, "beeline", "open", 1000) }
