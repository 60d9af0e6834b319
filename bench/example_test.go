package bench_test

import (
	"testing"

	"github.com/bfslab/bfslab/bench"
	"github.com/bfslab/bfslab/impls/ring"
)

// The function below would be BenchmarkFire in your own package, with your own
// solver in ring's place. examples/ownsolver is a whole module that does this.
func ExampleFire() {
	_ = func(b *testing.B) {
		bench.Fire(b, "mine", func() bench.FireSolver { return new(ring.Solver) }, "singlepass", "auto")
	}
}
