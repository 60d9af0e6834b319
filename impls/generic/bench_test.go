package generic_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkGeneric(b *testing.B) { gobench.Rung(b, "generic", "dense", 316) }
