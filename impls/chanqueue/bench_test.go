package chanqueue_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkChanqueue(b *testing.B) { gobench.Rung(b, "chanqueue", "dense", 316) }
