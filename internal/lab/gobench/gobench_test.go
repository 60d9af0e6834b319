package gobench_test

import (
	"flag"
	"math"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/ring"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// heavy is ring with a megabyte of ballast, which may also be wrong.
type heavy struct {
	ring.Solver
	ballast [1 << 20]byte
	extra   int
}

func (h *heavy) Escape(g *grid.Fire) (int, bool) {
	minutes, ok := h.Solver.Escape(g)
	return minutes + h.extra + int(h.ballast[0]), ok
}

func TestWhatABenchmarkReports(t *testing.T) {
	defer flag.Set("test.benchtime", flag.Lookup("test.benchtime").Value.String())
	flag.Set("test.benchtime", "3x")
	spec, _ := workload.Generated(grid.ProblemFire, "maze", workload.Square(10), 1)
	w, err := spec.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	run := func(extra int) testing.BenchmarkResult {
		return testing.Benchmark(func(b *testing.B) {
			gobench.Measure(b, w, worker.Solver{Name: "heavy", New: func() worker.Instance { return &heavy{extra: extra} }})
		})
	}
	const cells = 600 * 10 * 10
	got := run(0)
	if perOp := got.Extra["ns/cell"] * cells; math.Abs(perOp/float64(got.NsPerOp())-1) > 0.001 || math.Abs(got.Extra["retained-B"]/(1<<20)-1) > 0.02 {
		t.Errorf("got %v", got)
	}
	if wrong := run(1); wrong.N > 0 {
		t.Errorf("a wrong solver was timed: %v", wrong)
	}
}
