package ownsolver

import (
	"testing"

	"example.com/ownsolver/loadtest"
)

func BenchmarkLoad(b *testing.B) { loadtest.Run(b, "mine", Handle) }
