package judge

import (
	"cmp"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/route"
	"github.com/bfslab/bfslab/internal/lists"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// traits are what makes one small Fire case a different test from another.
type traits struct {
	thinness int  // a side of 1 or 2, or neither
	taller   int  // than wide, or not, or square
	fires    int  // up to 2
	minutes  int  // 0 for no escape, up to 3
	lastStep byte // of the route
	bestRace race // at any exit
	detour   bool // a nearest exit burns
}

// A race is how the runner fares against the fire on the way to an exit, from worst to best.
type race int

const (
	noExit race = iota
	lost
	tied
	wonByAMinute
	wonByMore
)

// raceOf takes the minutes in which the runner and the fire reach a cell.
func raceOf(runner, fire int32) race {
	switch {
	case fire == spread.Unreached || fire > runner+1:
		return wonByMore
	case fire == runner+1:
		return wonByAMinute
	case fire == runner:
		return tied
	}
	return lost
}

// varied keeps the first Fire case of each kind, for the formats in which each
// case costs a start of the program.
func varied(candidates file) (chosen file) {
	seen := map[traits]bool{}
	for _, g := range candidates {
		if t := traitsOf(g.(*grid.Fire)); !seen[t] {
			seen[t] = true
			chosen = append(chosen, g)
		}
	}
	return chosen
}

func traitsOf(g *grid.Fire) traits {
	way := route.Escape(g)
	t := traits{
		thinness: min(g.Rows(), g.Cols(), 3), taller: cmp.Compare(g.Rows(), g.Cols()),
		fires: min(len(g.Fires()), 2), minutes: min(way.Minutes(), 3), bestRace: noExit,
	}
	if way.Steps != "" {
		t.lastStep = way.Steps[len(way.Steps)-1]
	}
	var runner, fire spread.Field
	shape := spread.Shape{Rows: g.Rows(), Cols: g.Cols()}
	runner.Fill(shape, g.Cells(), grid.FireWall, int32(g.Start()))
	fire.Fill(shape, g.Cells(), grid.FireWall, g.Fires()...)
	exits := lists.Filter(runner.Order, func(cell int32) bool { return g.OnBorder(int(cell)) }) // nearest first
	for _, exit := range exits {
		result := raceOf(runner.Distance[exit], fire.Distance[exit])
		t.bestRace = max(t.bestRace, result)
		isNearest := runner.Distance[exit] == runner.Distance[exits[0]]
		if isNearest && result <= tied {
			t.detour = true
		}
	}
	return t
}
