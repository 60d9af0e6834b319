package list_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkList(b *testing.B) { gobench.Rung(b, "list", "dense", 316) }
