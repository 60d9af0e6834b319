package tiled

import (
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

// raceToTheExit returns open ground with a runner and a fire at given distances from the only exit
// that the runner may win. They come from two sides, so they are the sum of those apart.
//
//	# # . . . F #     the border
//	. . . # # # .
//	. . J . . . .
func raceToTheExit(runnerSteps, fireSteps, orientation int) *grid.Fire {
	const size = 1000
	const half = size / 2
	symbols := map[point]byte{}
	put := func(depth, along int, symbol byte) {
		at := point{depth - half, along}
		if orientation&1 != 0 {
			at.y = -1 - at.y
		}
		if orientation&2 != 0 {
			at = point{at.x, at.y}
		}
		symbols[at] = symbol
	}
	put(0, 0, grid.Floor)
	for along := 1; along <= fireSteps; along++ {
		put(0, along, grid.Floor)
		put(1, along, grid.FireWall)
	}
	put(0, fireSteps, grid.Flame)
	put(runnerSteps, 0, grid.Runner)
	return openField(grid.ProblemFire, size, symbols).(*grid.Fire)
}

// Rounds end at minutes 17, 33 and 49. A fire that ties at one of those is a step too near
// for the runner to play that round alone, and a fire one step further is just far enough.
func TestTheHeadStartEndsBeforeATie(t *testing.T) {
	var race Race
	for orientation := range 4 {
		for _, runnerSteps := range []int{16, 17, 18, 32, 33, 34, 49} {
			for _, fireLag := range []int{-1, 0, 1, 2} {
				g := raceToTheExit(runnerSteps, runnerSteps+fireLag, orientation)
				want := answer.Escape(runnerSteps+1, fireLag > 0)
				if got := answer.Escape(race.Escape(g, Options{SkipRuns: true})); got != want {
					t.Errorf("orientation %d, %d steps, a lag of %d: got %v, want %v", orientation, runnerSteps, fireLag, got, want)
				}
				ranAlone := !race.isLit
				if endsARound := runnerSteps%roundSteps == 1; endsARound && ranAlone != (fireLag > 0) {
					t.Errorf("orientation %d, %d steps, a lag of %d: the runner ran alone: %v", orientation, runnerSteps, fireLag, ranAlone)
				}
			}
		}
	}
}

// The longer head starts end early, when the whole grid is packed.
func TestAFireThatJoinsLateStillWinsATie(t *testing.T) {
	var e engines
	for runnerSteps := 20; runnerSteps < 300; runnerSteps += 7 {
		for _, fireLag := range []int{0, 1} {
			g := raceToTheExit(runnerSteps, runnerSteps+fireLag, runnerSteps%4)
			if got := answer.From(&e, g); got.OK != (fireLag > 0) || got != answer.Right(g) {
				t.Fatalf("%d steps, a lag of %d: got %v\n%.3000s", runnerSteps, fireLag, got, sample.Text(g))
			}
		}
	}
}

func TestFarFiresCostAShortRaceNothing(t *testing.T) {
	symbols := map[point]byte{{-500, 0}: grid.Floor, {-460, 0}: grid.Runner}
	alone := workOn(openField(grid.ProblemFire, 1000, symbols))
	for _, far := range []point{{400, 400}, {-460, 200}, {0, 0}} {
		symbols[far] = grid.Flame
	}
	if work := workOn(openField(grid.ProblemFire, 1000, symbols)); work != alone || work.Packed > 12 {
		t.Errorf("%+v with the fires, and %+v without", work, alone)
	}
}
