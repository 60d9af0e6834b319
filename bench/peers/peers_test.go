package peers

import (
	"bytes"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/bench/peers/bitsetlib"
	"github.com/bfslab/bfslab/bench/peers/ringdeque"
	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

func TestMain(m *testing.M) {
	p := gobench.Ladder(".", "120ms")
	p.Families = terrains()
	p.Sizes = []int{side}
	p.Solvers = []string{"auto", "singlepass", "ring", "bitset"}
	gobench.Main(m, p)
}

const side = 1000

func TestLibrariesAreRight(t *testing.T) {
	for _, s := range []impltest.FireSolver{new(gruidSolver), new(gonumSolver), new(ringdeque.Solver), new(bitsetlib.Solver)} {
		if err := impltest.CheckFire(s); err != nil {
			t.Errorf("%T: %v", s, err)
		}
	}
}

func terrains() (names []string) {
	for _, family := range gen.Families() {
		if !family.Stress {
			names = append(names, family.Name)
		}
	}
	return names
}

func BenchmarkFire(b *testing.B) {
	ours := gobench.Solvers(b, "ring", "bitset")
	benchmarkPeers(b, grid.ProblemFire,
		ours[0], worker.Solver{Name: "ringdeque", New: func() worker.Instance { return answer.Half{Fire: new(ringdeque.Solver).Escape} }},
		ours[1], worker.Solver{Name: "bitsetlib", New: func() worker.Instance { return answer.Half{Fire: new(bitsetlib.Solver).Escape} }},
		worker.Solver{Name: "gruid", New: func() worker.Instance { return answer.Half{Fire: new(gruidSolver).Escape} }},
		worker.Solver{Name: "gonum", New: func() worker.Instance { return answer.Half{Fire: new(gonumSolver).Escape} }})
}

func BenchmarkDoors(b *testing.B) { benchmarkPeers(b, grid.ProblemDoors) }

func benchmarkPeers(b *testing.B, problem grid.Problem, libraries ...worker.Solver) {
	for _, family := range terrains() {
		spec := workload.Standard(problem, family, side)
		run := func(impl string, measure func(*testing.B, *workload.Workload)) {
			_, name, _ := strings.Cut(spec.BenchmarkName(impl), "/")
			b.Run(name, func(b *testing.B) { measure(b, gobench.Load(b, problem, family, side)) })
		}
		run("floor", readOnce)
		gobench.Run(b, problem, family, side, gobench.Solvers(b, "auto", "singlepass"))
		run("cpp", solveInCpp) // next to singlepass, which it is the check on
		gobench.Run(b, problem, family, side, libraries)
	}
}

// readOnce is the floor: no solver can do less than look at every byte.
func readOnce(b *testing.B, w *workload.Workload) {
	for b.Loop() {
		for _, g := range w.Grids {
			if bytes.IndexByte(g.Cells(), 0) >= 0 {
				b.Fatal("a grid holds a zero byte")
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(w.Cells), "ns/cell")
}
