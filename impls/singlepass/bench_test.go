package singlepass_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkSinglepass(b *testing.B) { gobench.Rung(b, "singlepass", "doorchain", 316) }
