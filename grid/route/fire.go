package route

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// Fire is the outcome of a Fire grid.
type Fire struct {
	Escapes bool
	// Steps is a shortest safe route to a border cell. Stepping off the grid
	// from there takes one more minute.
	Steps string
	// WalledIn says that there would be no way out even without fire.
	WalledIn bool
}

// Minutes returns the problem's answer, or 0 where there is no escape.
func (f Fire) Minutes() int {
	if !f.Escapes {
		return 0
	}
	return len(f.Steps) + 1
}

// Reason says in words why there is no escape, or is empty.
func (f Fire) Reason() string {
	switch {
	case f.Escapes:
		return ""
	case f.WalledIn:
		return "walled in"
	}
	return "cut off by fire"
}

// Escape finds the runner's way out.
//
// The runner can use an exit just where they are nearer to it than every fire,
// and then every shortest path to it is safe: fire that could cut one would
// reach the exit no later.
func Escape(g *grid.Fire) Fire {
	shape := spread.Shape{Rows: g.Rows(), Cols: g.Cols()}
	var runner, fire spread.Field
	runner.Fill(shape, g.Cells(), grid.FireWall, int32(g.Start()))
	fire.Fill(shape, g.Cells(), grid.FireWall, g.Fires()...)
	walledIn := true
	for _, cell := range runner.Order {
		if !g.OnBorder(int(cell)) {
			continue
		}
		walledIn = false
		if burns := fire.Distance[cell]; burns == spread.Unreached || burns > runner.Distance[cell] {
			return Fire{Escapes: true, Steps: shortestPath(shape, runner.Distance, int(cell))}
		}
	}
	return Fire{WalledIn: walledIn}
}

func shortestPath(shape spread.Shape, distance []int32, end int) string {
	steps := make([]byte, distance[end])
	for at := end; distance[at] > 0; {
		for before := range shape.Neighbours(at) {
			if distance[before] == distance[at]-1 {
				steps[distance[before]], at = step(shape, before, at), before
				break
			}
		}
	}
	return string(steps)
}
