package auto_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkAuto(b *testing.B) { gobench.Rung(b, "auto", "dense", 1000) }
