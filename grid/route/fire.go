package route

import (
	"slices"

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
func Escape(g *grid.Fire) Fire {
	r := race{Shape: spread.Shape{Rows: g.Rows(), Cols: g.Cols()}, grid: g, marks: make([]mark, len(g.Cells()))}
	if exit, steps, escapes := r.run(g.Fires()); escapes {
		return Fire{Escapes: true, Steps: r.pathTo(exit, steps)}
	}
	clear(r.marks)
	_, _, escapesWithoutFire := r.run(nil)
	return Fire{WalledIn: !escapesWithoutFire}
}

// A mark says who came to a cell first, and 0 that nobody has.
type mark uint8

const burnt mark = 1

// runnerAfter is the mark of a cell that the runner reaches in so many steps. The counts of
// adjacent cells differ by one, so their remainders by 3 are enough to tell the way back.
func runnerAfter(steps int) mark { return burnt + 1 + mark(steps%3) }

// A race is the fire and the runner, who each take the cells that they come to first.
type race struct {
	spread.Shape
	grid  *grid.Fire
	marks []mark // by cell
}

// run races against some fires until the runner is on the border or has nowhere to go.
func (r *race) run(fires []int32) (exit, steps int, escapes bool) {
	fire := level{cells: slices.Clone(fires)}
	for _, cell := range fires {
		r.marks[cell] = burnt
	}
	runner := level{cells: []int32{int32(r.grid.Start())}}
	r.marks[r.grid.Start()] = runnerAfter(0)
	for ; len(runner.cells) > 0; steps++ {
		for _, cell := range runner.cells {
			if r.OnBorder(int(cell)) {
				return int(cell), steps, true
			}
		}
		r.advance(&fire, burnt) // the fire moves first, so it wins a tie
		r.advance(&runner, runnerAfter(steps+1))
	}
	return 0, 0, false
}

// A level is the cells that the fire or the runner has just taken, and room for the next.
type level struct{ cells, spare []int32 }

// advance replaces a level by its free neighbours, and marks them.
func (r *race) advance(l *level, taken mark) {
	cells := r.grid.Cells()
	next := l.spare[:0]
	for _, at := range l.cells {
		for to := range r.Neighbours(int(at)) {
			if cells[to] != grid.FireWall && r.marks[to] == 0 {
				r.marks[to] = taken
				next = append(next, int32(to))
			}
		}
	}
	l.spare = l.cells
	l.cells = next
}

// pathTo follows the runner's marks back from a cell that is so many steps from the start.
func (r *race) pathTo(at, steps int) string {
	path := make([]byte, steps)
	for i := steps - 1; i >= 0; i-- {
		for before := range r.Neighbours(at) {
			if r.marks[before] == runnerAfter(i) {
				path[i] = r.Step(before, at)
				at = before
				break
			}
		}
	}
	return string(path)
}
