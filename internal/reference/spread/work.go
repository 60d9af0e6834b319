package spread

import (
	"bytes"

	"github.com/bfslab/bfslab/grid"
)

// Work is what an ordinary search does until a case is decided.
type Work struct{ Reached, Levels, Widest int }

// Plus adds up the work on two grids, and keeps the wider frontier.
func (w Work) Plus(more Work) Work {
	return Work{w.Reached + more.Reached, w.Levels + more.Levels, max(w.Widest, more.Widest)}
}

// WorkOn searches a Fire or Doors grid level by level. The fires come first in
// each level, and a door joins the level of its last key.
func WorkOn(g grid.Grid) (work Work) {
	shape := Shape{g.Rows(), g.Cols()}
	cells := bytes.Clone(g.Cells())
	var level, next []int32
	var waiting [grid.Letters][]int32
	var missing [grid.Letters]int
	fire, isFire := g.(*grid.Fire)
	if isFire {
		level = append(append(level, fire.Fires()...), int32(fire.Start()))
	} else {
		level = []int32{int32(g.(*grid.Doors).Start())}
		missing = g.(*grid.Doors).Required()
	}
	// A cell that has been reached takes the symbol of the cell from which it was reached.
	for len(level) > 0 && cells[level[len(level)-1]] != grid.Flame {
		work = work.Plus(Work{len(level), 1, len(level)})
		for _, at := range level {
			if cells[at] == grid.Runner && shape.OnBorder(int(at)) {
				return work
			}
			for to := range shape.Neighbours(int(at)) {
				switch symbol := cells[to]; {
				case symbol == grid.Treasure:
					return work
				case grid.IsDoor(symbol) && missing[symbol-grid.FirstDoor] > 0:
					waiting[symbol-grid.FirstDoor] = append(waiting[symbol-grid.FirstDoor], int32(to))
				case grid.IsKey(symbol):
					if missing[symbol-grid.FirstKey]--; missing[symbol-grid.FirstKey] == 0 {
						next = append(next, waiting[symbol-grid.FirstKey]...)
					}
					fallthrough
				case symbol == grid.Floor || grid.IsDoor(symbol):
					next = append(next, int32(to))
				default:
					continue
				}
				cells[to] = cells[at]
			}
		}
		level, next = next, level[:0]
	}
	return work
}
