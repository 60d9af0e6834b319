package twopass_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkTwopass(b *testing.B) { gobench.Rung(b, "twopass", "dense", 316) }
