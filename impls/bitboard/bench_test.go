package bitboard_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkBitboard(b *testing.B) { gobench.Rung(b, "bitboard", "dense", 19) }
