package unrolled_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkUnrolled(b *testing.B) { gobench.Rung(b, "unrolled", "open", 316) }
