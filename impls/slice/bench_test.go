package slice_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkSlice(b *testing.B) { gobench.Rung(b, "slice", "dense", 316) }
