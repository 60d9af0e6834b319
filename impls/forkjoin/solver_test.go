package forkjoin_test

import (
	"runtime"
	"testing"
	"testing/synctest"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/forkjoin"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(forkjoin.Solver)); err != nil {
		t.Error(err)
	}
}

// These grids have levels that are wide enough to split, which small grids have not.
// synctest fails the test if a goroutine is left waiting at its end.
func TestWideLevels(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	synctest.Test(t, func(t *testing.T) {
		solver := new(forkjoin.Solver)
		for index, cores := range []int{2, 5, 1, 3} {
			runtime.GOMAXPROCS(cores)
			for family, problem := range map[string]grid.Problem{"sparse": grid.ProblemFire, "inferno": grid.ProblemFire, "open": grid.ProblemDoors} {
				g, err := gen.Series{Family: family, Rows: 900, Cols: 940, Seed: 1}.Grid(problem, index)
				if err != nil {
					t.Fatal(err)
				}
				want := answer.Right(g)
				if got := answer.From(solver, g); got != want {
					t.Errorf("%s case %d on %d cores: got %v, want %v", family, index, cores, got, want)
				}
			}
		}
	})
}

func BenchmarkForkjoin(b *testing.B) { gobench.Rung(b, "forkjoin", "dense", 1000) }
