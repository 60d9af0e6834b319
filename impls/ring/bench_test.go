package ring_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkRing(b *testing.B) { gobench.Rung(b, "ring", "dense", 1000) }
