package race

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/cpu/guard"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/effort"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

func solve(t *testing.T, e *Engine, g grid.Grid, options Options) Work {
	t.Helper()
	got, err := answer.Guarded(answer.Half{Fire: func(g *grid.Fire) (int, bool) { return e.Escape(g, options) }}, g)
	if got != answer.Right(g) {
		t.Fatalf("%+v, %+v: got %v (%v), want %v\n%s", options, e.Work(), got, err, answer.Right(g), sample.Text(g))
	}
	return e.Work()
}

// Prices at random hand a race to and fro at all kinds of moment.
func TestEveryWayGivesTheAnswer(t *testing.T) {
	effort.Long(t)
	guard.BothWays(t, func(t *testing.T, random *rand.Rand) {
		var e Engine
		returns := 0
		for g := range sample.Mixed(random, grid.ProblemFire, 4000) {
			options := Options{SkipRuns: random.IntN(2) > 0}
			if random.IntN(4) > 0 {
				options.Prices = Prices{random.IntN(60), 1 + random.IntN(80), random.IntN(8)}
			}
			if solve(t, &e, g, options).HandOvers >= 2 {
				returns++
			}
		}
		if returns < 50 {
			t.Errorf("only %d races went to and fro", returns)
		}
	})
}

func generated(family string, index int) grid.Grid {
	g, _ := gen.Series{Family: family, Rows: 500, Cols: 500, Seed: 1}.Fire(index)
	return g
}

func TestCorridorsAreSkipped(t *testing.T) {
	for layout := range 4 {
		if work := solve(t, new(Engine), generated("corridor", layout), Options{SkipRuns: true}); work.Visits > 100 || work.Steps > 12_000 {
			t.Errorf("layout %d: %+v, for over 100,000 cells", layout, work)
		}
	}
}

// Without prices, so that the kernels in use have no say in it.
func TestAWideFrontStaysInFewWindows(t *testing.T) {
	if work := solve(t, new(Engine), generated("open", 0), Options{SkipRuns: true}); work.Visits > 1700 || work.Steps > 25_000 {
		t.Errorf("%+v", work)
	}
}

func TestTheCostFollowsTheSearch(t *testing.T) {
	for _, awkward := range sample.AwkwardGrids(grid.ProblemFire) {
		work := solve(t, new(Engine), awkward.Make(600), Options{SkipRuns: true, Prices: CurrentPrices()})
		if awkward.Name != "allfire" && (work.Blocks > 400 || 12*work.Visits > 600+work.Steps/2) {
			t.Errorf("%s, %s: %+v", awkward.Name, cpu.Name(), work)
		}
	}
}

// The fire runs down a ramp at the last corner while the runner is still on their way.
func TestTheMarginHoldsEveryWindow(t *testing.T) {
	var e Engine
	for shape := range 70 * 40 {
		rows, cols := 3+shape/40, 40+shape%40
		cells := bytes.Repeat([]byte{grid.FireWall}, rows*cols)
		copy(cells[cols+1:], "J"+strings.Repeat(".", 30))
		for y := max(rows-1-shape%13, 0); y < rows; y++ {
			copy(cells[(y+1)*cols-7:], ".......")
		}
		cells[max(rows-1-shape%13, 0)*cols+cols-1-shape%3] = grid.Flame
		solve(t, &e, sample.Make(grid.ProblemFire, rows, cols, cells), Options{})
		e = Engine{}
	}
}
