package hashset_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkHashset(b *testing.B) { gobench.Rung(b, "hashset", "dense", 316) }
