package bench

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

// BenchmarkLearning shows how many grids a workload of short searches needs, so that the CPU cannot learn them.
// Every op solves the same 128 grids 16 times each. Only the order differs: it goes round a few grids, and then round the next few.
func BenchmarkLearning(b *testing.B) {
	gobench.SkipUnlessNamed(b)
	const side, total, repeats = 316, 128, 16
	for _, scene := range []struct {
		family  string
		problem grid.Problem
	}{{"dense-near", grid.ProblemDoors}, {"dense-exit", grid.ProblemFire}} {
		load := sync.OnceValues(func() (*workload.Workload, error) {
			series := gen.Series{Family: scene.family, Rows: side, Cols: side, Seed: workload.DefaultSeed}
			return workload.Spec{Make: func() ([]grid.Grid, error) { return workload.FirstCases(series, scene.problem, total) }}.Load(b.Context())
		})
		for _, s := range gobench.Solvers(b, "singlepass", "stamps", "auto") {
			for _, few := range []int{1, 4, 16, 64, total} {
				b.Run(fmt.Sprintf("scene=%s/impl=%s/grids=%d", scene.family, s.Name, few), func(b *testing.B) {
					gobench.Begin(b)
					w, err := load()
					if err != nil {
						b.Fatal(err)
					}
					order := roundsOf(few, total, repeats)
					solver := s.New()
					for b.Loop() {
						for _, i := range order {
							if got := answer.From(solver, w.Grids[i]); got != w.Want[i] {
								b.Fatalf("case %d: got %v, want %v", i+1, got, w.Want[i])
							}
						}
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(order)), "ns/search")
				})
			}
		}
	}
}

// roundsOf returns the numbers below total, each so many times. It repeats a few of them, and then the next few.
func roundsOf(few, total, repeats int) (order []int) {
	for first := 0; first < total; first += few {
		var round []int
		for i := range few {
			round = append(round, first+i)
		}
		order = append(order, slices.Repeat(round, repeats)...)
	}
	return order
}
