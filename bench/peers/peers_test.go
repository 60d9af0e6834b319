package peers

import (
	"bytes"
	"fmt"
	"sync"
	"testing"

	"github.com/bfslab/bfslab/bench/peers/bitsetlib"
	"github.com/bfslab/bfslab/bench/peers/ringdeque"
	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/measure/gobench"
	"github.com/bfslab/bfslab/internal/reference/answer"
	measure "github.com/bfslab/bfslab/internal/workload"
)

func TestMain(m *testing.M) { gobench.Main(m, "120ms") }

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
	ours, _ := measure.Contestants([]string{"ring", "bitset"})
	benchmarkPeers(b, grid.ProblemFire,
		ours[0], measure.Contestant{Name: "ringdeque", New: func() impls.Solver { return answer.Half{Fire: new(ringdeque.Solver).Escape} }},
		ours[1], measure.Contestant{Name: "bitsetlib", New: func() impls.Solver { return answer.Half{Fire: new(bitsetlib.Solver).Escape} }},
		measure.Contestant{Name: "gruid", New: func() impls.Solver { return answer.Half{Fire: new(gruidSolver).Escape} }},
		measure.Contestant{Name: "gonum", New: func() impls.Solver { return answer.Half{Fire: new(gonumSolver).Escape} }})
}

func BenchmarkDoors(b *testing.B) { benchmarkPeers(b, grid.ProblemDoors) }

func benchmarkPeers(b *testing.B, problem grid.Problem, libraries ...measure.Contestant) {
	ours, err := measure.Contestants([]string{"auto", "singlepass"})
	if err != nil {
		b.Fatal(err)
	}
	for _, family := range terrains() {
		spec, err := measure.Generated(problem, family, measure.Square(1000), measure.DefaultSeed)
		if err != nil {
			b.Fatal(err)
		}
		load := sync.OnceValues(spec.Load)
		run := func(impl string, measure func(*testing.B, *measure.Workload)) {
			b.Run(fmt.Sprintf("family=%s/size=%s/impl=%s", family, spec.Size, impl), func(b *testing.B) {
				gobench.Begin(b)
				w, err := load()
				if err != nil {
					b.Fatal(err)
				}
				measure(b, w)
			})
		}
		contest := func(contestants []measure.Contestant) {
			for _, c := range contestants {
				run(c.Name, func(b *testing.B, w *measure.Workload) { gobench.Measure(b, w, c) })
			}
		}
		run("floor", readOnce)
		contest(ours)
		run("cpp", solveInCpp) // next to singlepass, which it is the check on
		contest(libraries)
	}
}

// readOnce is the floor: no solver can do less than look at every byte.
func readOnce(b *testing.B, w *measure.Workload) {
	for b.Loop() {
		for _, g := range w.Grids {
			if bytes.IndexByte(g.Cells(), 0) >= 0 {
				b.Fatal("a grid holds a zero byte")
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(w.Cells), "ns/cell")
}
