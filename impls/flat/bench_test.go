package flat_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkFlat(b *testing.B) { gobench.Rung(b, "flat", "dense", 316) }
