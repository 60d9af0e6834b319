package branchfree_test

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func BenchmarkBranchfree(b *testing.B) { gobench.Rung(b, "branchfree", "percolation", 316) }
