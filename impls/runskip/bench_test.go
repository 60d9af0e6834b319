package runskip_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkRunskip(b *testing.B) { gobench.Rung(b, "runskip", "corridor", 1000) }
