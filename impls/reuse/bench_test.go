package reuse_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkReuse(b *testing.B) { gobench.Rung(b, "reuse", "dense", 316) }
