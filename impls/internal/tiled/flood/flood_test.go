package flood

import (
	"bytes"
	"math/bits"
	"math/rand/v2"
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
	got, err := answer.Guarded(answer.Half{Doors: func(g *grid.Doors) bool { return e.Treasure(g, options) }}, g)
	if got != answer.Right(g) {
		t.Fatalf("%+v, %+v: got %v (%v), want %v\n%s", options, e.Work(), got, err, answer.Right(g), sample.Text(g))
	}
	return e.Work()
}

// Prices at random hand a flood to and fro at all kinds of moment.
func TestEveryWayGivesTheAnswer(t *testing.T) {
	effort.Long(t)
	guard.BothWays(t, func(t *testing.T, random *rand.Rand) {
		var e Engine
		returns, aimed := 0, 0
		for g := range sample.Mixed(random, grid.ProblemDoors, 4000) {
			options := Options{Rows: random.IntN(2) > 0, SkipRuns: random.IntN(2) > 0}
			if options.Aim = !options.Rows; random.IntN(4) > 0 {
				options.Prices = Prices{random.IntN(8), 1 + random.IntN(60), random.IntN(20), random.IntN(300)}
			}
			if random.IntN(8) == 0 {
				g = g.(*grid.Doors).WithKeylessOpen()
			}
			work := solve(t, &e, g, options)
			returns, aimed = returns+min(work.HandOvers/2, 1), aimed+min(work.Aimed, 1)
		}
		if returns < 30 || aimed < 3 {
			t.Errorf("only %d floods went to and fro, and %d aimed", returns, aimed)
		}
	})
}

func generated(family string, index int) grid.Grid {
	g, _ := gen.Series{Family: family, Rows: 800, Cols: 800, Seed: 1}.Doors(index)
	return g
}

func TestCorridorsAreSkipped(t *testing.T) {
	for layout := range 4 {
		if work := solve(t, new(Engine), generated("corridor", layout), Options{SkipRuns: true}); work.Visits > 100 || work.Steps > 12_000 {
			t.Errorf("layout %d: %+v, for over 200,000 cells", layout, work)
		}
	}
}

func TestAimingSavesVisits(t *testing.T) {
	g := generated("sparse", 0)
	if plain, aimed := solve(t, new(Engine), g, Options{}), solve(t, new(Engine), g, Options{Aim: true}); 3*aimed.Visits > 2*plain.Visits {
		t.Errorf("%+v against %+v", aimed, plain)
	}
}

func TestAShortSearchPacksLittle(t *testing.T) {
	for _, awkward := range sample.AwkwardGrids(grid.ProblemDoors) {
		work := solve(t, new(Engine), awkward.Make(800), Options{Rows: !cpu.Vectorised(), SkipRuns: true, Prices: CurrentPrices()})
		if work.Cells+work.Steps < 3000 && work.Tiles > 40 {
			t.Errorf("%s: %+v", awkward.Name, work)
		}
	}
}

func TestRunsAreFilled(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		free := random.Uint64()
		for range random.IntN(7) {
			free |= random.Uint64()
		}
		seeds := free & bits.RotateLeft64(1|1<<random.IntN(64), random.IntN(64))
		want := seeds
		for range 64 {
			want |= (want<<1 | want>>1) & free
		}
		if got := fillLongRuns(free, fillRuns(free, seeds)); got != want {
			t.Fatalf("free %b, seeds %b: got %b", free, seeds, got)
		}
	}
}

// Two fronts meet in a wide ring. Ground that bits have flooded still looks free
// to the queue, and a skip into it would collect the ring's key twice.
func TestASkipCrossesNoOtherFront(t *testing.T) {
	const rows, cols, width = 68, 196, 14
	cells := bytes.Repeat([]byte{grid.DoorsWall}, rows*cols)
	for i := range cells {
		if inset := min(i/cols, rows-1-i/cols, i%cols-2, cols-1-i%cols); 0 < inset && inset <= width {
			cells[i] = grid.Floor
		}
	}
	cells[0], cells[2*cols+2], cells[2*cols+1], cells[40*cols+192], cells[60*cols+143] = 'a', 'A', 'G', 'S', 'a'
	solve(t, new(Engine), sample.Make(grid.ProblemDoors, rows, cols, cells), Options{Rows: true, SkipRuns: true})
}
