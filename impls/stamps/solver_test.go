package stamps_test

import (
	"strings"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/stamps"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

func TestSolver(t *testing.T) {
	if err := impltest.Quick(new(stamps.Solver)); err != nil {
		t.Error(err)
	}
}

// corridor returns a grid of one corridor, in which a single stale stamp would block the way.
func corridor(problem grid.Problem, length int) grid.Grid {
	floor := strings.Repeat(".", length)
	if problem == grid.ProblemDoors {
		return sample.Make(problem, 1, length+2, []byte("S"+floor+"G"))
	}
	wall := strings.Repeat("#", length+2)
	return sample.Make(problem, 3, length+2, []byte(wall+"#J"+floor+wall))
}

// A long corridor is stamped, and comes back after any number of searches of a short one,
// up to twice round the numbers. At last a longer corridor makes the set grow.
func TestNoStampOutlivesItsSearch(t *testing.T) {
	for _, problem := range []grid.Problem{grid.ProblemFire, grid.ProblemDoors} {
		short := corridor(problem, 1)
		long := corridor(problem, 50)
		longer := corridor(problem, 90)
		for between := range 520 {
			solver := new(stamps.Solver)
			check := func(g grid.Grid) {
				if got, want := answer.From(solver, g), answer.Right(g); got != want {
					t.Fatalf("%s, with %d short searches: got %v, want %v, on\n%s", problem, between, got, want, sample.Text(g))
				}
			}
			check(short) // so that the long corridor's number comes round after the clearing, and not with it
			check(long)
			for range between {
				check(short)
			}
			check(long)
			check(longer)
		}
	}
}

func BenchmarkStamps(b *testing.B) { gobench.Rung(b, "stamps", "dense-exit", 1000, "dense-near") }
