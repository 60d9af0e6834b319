package bitset_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkBitset(b *testing.B) { gobench.Rung(b, "bitset", "dense", 1000) }
