package tiled

import (
	"bytes"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

// These tests fail if an idea is switched off, which changes no answer.

func workOn(g grid.Grid) Work {
	var e engines
	answer.From(&e, g)
	return e.work
}

// straight returns a corridor 20,000 cells long, with the goal at its end.
func straight(problem grid.Problem, lanes int) grid.Grid {
	const cols = 20_000
	cells := bytes.Repeat([]byte{sample.Wall(problem)}, (lanes+2)*cols)
	for lane := range lanes {
		copy(cells[(lane+1)*cols+1:], bytes.Repeat([]byte{grid.Floor}, cols-2))
	}
	cells[cols+1], cells[2*cols-1] = grid.Runner, grid.Floor
	if problem == grid.ProblemDoors {
		cells[cols+1], cells[2*cols-1] = grid.Start, grid.Treasure
	}
	return sample.Make(problem, lanes+2, cols, cells)
}

func TestStraightCorridorsAndChannelsTakeAFewJumps(t *testing.T) {
	for _, problem := range problems {
		for _, lanes := range []int{1, 3} {
			if work := workOn(straight(problem, lanes)); work.Visits > 150 || work.Legs > 100 {
				t.Errorf("%s, %d lanes: %+v", problem, lanes, work)
			}
		}
	}
}

func TestLooksBackOffWhereThereAreNoCorridors(t *testing.T) {
	for _, problem := range problems {
		g, _ := gen.Series{Family: "dense", Rows: 500, Cols: 500, Seed: 1}.Grid(problem, 0)
		if work := workOn(g); work.Looks == 0 || 10*work.Looks > work.Visits {
			t.Errorf("%s: %+v", problem, work)
		}
	}
}

func TestDoorsOpenBeforeTheFloodRunsDry(t *testing.T) {
	const size = 1000
	cells := bytes.Repeat([]byte{grid.Floor}, size*size)
	copy(cells, "GA.aS")
	cells[size] = grid.DoorsWall
	if work := workOn(sample.Make(grid.ProblemDoors, size, size, cells)); work.Visits > 100 {
		t.Errorf("%+v", work)
	}
}

func TestTheLastRoundVisitsOnlyWindowsWithAnExit(t *testing.T) {
	g := openField(grid.ProblemFire, 200, map[point]byte{{-100, 0}: grid.Floor, {-10, 0}: grid.Runner})
	// All the windows of the runner's six rounds are 56.
	if work := workOn(g); work.Visits > 45 {
		t.Errorf("%+v", work)
	}
}

// openField returns a grid of floor inside a wall, with symbols at some offsets from its centre.
func openField(problem grid.Problem, size int, symbols map[point]byte) grid.Grid {
	cells := bytes.Repeat([]byte{sample.Wall(problem)}, size*size)
	for y := 1; y < size-1; y++ {
		copy(cells[y*size+1:], bytes.Repeat([]byte{grid.Floor}, size-2))
	}
	for offset, symbol := range symbols {
		cells[(size/2+offset.y)*size+size/2+offset.x] = symbol
	}
	return sample.Make(problem, size, size, cells)
}

func TestATreasureNearbyIsFoundNearby(t *testing.T) {
	for steps, mostVisits := range map[int]int{1: 1, 60: 20} {
		for _, d := range directions {
			var e engines
			found := answer.From(&e, openField(grid.ProblemDoors, 1000, map[point]byte{{}: grid.Start, point{}.plus(d, steps): grid.Treasure})).OK
			if work := e.work; !found || work.Visits > mostVisits || work.Packed > 32 {
				t.Errorf("%d steps towards %v: %v after %+v", steps, d, found, work)
			}
		}
	}
}

func TestAShortRacePacksOnlyTheBlocksNearby(t *testing.T) {
	symbols := map[point]byte{{}: grid.Runner}
	for _, d := range directions {
		symbols[point{}.plus(d, 10)] = grid.Flame
	}
	var e engines
	if answer.From(&e, openField(grid.ProblemFire, 1000, symbols)).OK || e.work.Packed > 16 {
		t.Errorf("%+v", e.work)
	}
}

func TestARaceWithNoExitSoonEnds(t *testing.T) {
	if work := workOn(openField(grid.ProblemFire, 2000, map[point]byte{{}: grid.Runner})); work.Visits > 300 {
		t.Errorf("%+v", work)
	}
}
