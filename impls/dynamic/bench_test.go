package dynamic_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkDynamic(b *testing.B) { gobench.Rung(b, "dynamic", "dense", 316) }
