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
	if grid.ProblemOf(g) == grid.ProblemFire {
		return e.race.Work()
	}
	return e.flood.Work()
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
			if work := workOn(straight(problem, lanes)); work.Visits > 100 || work.Legs > 100 {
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
	const size = 200
	cells := bytes.Repeat([]byte{grid.FireWall}, size*size)
	for y := 1; y < size-1; y++ {
		copy(cells[y*size+1:], bytes.Repeat([]byte{grid.Floor}, size-2))
	}
	cells[size/2], cells[90*size+size/2] = grid.Floor, grid.Runner
	// All the windows of the runner's six rounds are 56.
	if work := workOn(sample.Make(grid.ProblemFire, size, size, cells)); work.Visits > 45 {
		t.Errorf("%+v", work)
	}
}
