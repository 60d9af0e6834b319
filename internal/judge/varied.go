package judge

import (
	"cmp"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/route"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// traits are what makes one small Fire case a different test from another.
type traits struct {
	thinness  int  // a side of 1 or 2, or neither
	taller    int  // than wide, or not, or square
	fires     int  // up to 2
	minutes   int  // 0 for no escape, up to 3
	lastStep  byte // of the route
	closeCall int  // the runner's best lead at an exit: a loss, a tie, or a win by 1 or more
	detour    bool // a nearest exit burns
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
		fires: min(len(g.Fires()), 2), minutes: min(way.Minutes(), 3), closeCall: -2,
	}
	if way.Steps != "" {
		t.lastStep = way.Steps[len(way.Steps)-1]
	}
	var runner, fire spread.Field
	shape := spread.Shape{Rows: g.Rows(), Cols: g.Cols()}
	nearest := int32(-1)
	runner.Fill(shape, g.Cells(), grid.FireWall, int32(g.Start()))
	fire.Fill(shape, g.Cells(), grid.FireWall, g.Fires()...)
	for _, cell := range runner.Order {
		if !g.OnBorder(int(cell)) {
			continue
		}
		if nearest < 0 {
			nearest = runner.Distance[cell]
		}
		lead := 2
		if fire.Distance[cell] != spread.Unreached {
			lead = min(max(int(fire.Distance[cell]-runner.Distance[cell]), -1), 2)
		}
		t.closeCall = max(t.closeCall, lead)
		if lead <= 0 && runner.Distance[cell] == nearest {
			t.detour = true
		}
	}
	return t
}
