package tiled

import "github.com/bfslab/bfslab/grid"

// This file follows corridors a cell at a time, on the grid's own bytes.

// A walker stands on a cell of a corridor.
type walker struct {
	at   point
	came point // the direction of the last step
}

// waysAhead counts the open neighbours of an inland walker, but for the one that
// it came from, and returns the direction of one: straight on if it can.
func (p *corridors) waysAhead(w walker) (heading point, ways int) {
	cell, aside := p.cellOf(w.at), point{w.came.x, w.came.y}
	across := aside.y*p.cols + aside.x
	if p.open[p.cells[cell+across]] {
		heading, ways = aside, ways+1
	}
	if p.open[p.cells[cell-across]] {
		heading, ways = aside.reversed(), ways+1
	}
	if p.open[p.cells[cell+w.came.y*p.cols+w.came.x]] {
		heading, ways = w.came, ways+1
	}
	return heading, ways
}

// retreat returns where a walker in a corridor was some steps ago.
func (p *corridors) retreat(w walker, steps int) walker {
	for range steps {
		w.at = w.at.plus(w.came, -1)
		back, _ := p.waysAhead(walker{w.at, w.came.reversed()})
		w.came = back.reversed()
	}
	return w
}

// straightEnough steps without a bend make it worth looking for a straight run.
// Fewer would look at every turn of a maze, whose corridors bend every two cells.
const straightEnough = 4

// leg is the fast part of a walk, which needs no lookup of symbols.
// It steps from a cell towards heading, and goes on for as long as each cell
// has plain floor on one further side and plain wall on two. It stops near the
// border, soon after limit steps, or once it has gone straightEnough.
func (p *corridors) leg(from, heading point, limit int) (end walker, steps int, straight bool) {
	if !p.inland(from.plus(heading, straightEnough)) {
		return walker{from.plus(heading, 1), heading}, 1, false
	}
	b := bends{cols: p.cols, limit: limit, x: from.x - p.first.x}
	cell, came, run := b.walk(p.cells, p.wall, p.cellOf(from), heading.y*p.cols+heading.x)
	end.at = p.pointOf(cell)
	end.came = end.at.plus(p.pointOf(cell-came), -1)
	return end, b.steps + run, run == straightEnough
}

// bends holds what a leg needs only at its bends, which leaves the registers
// to what it needs at every step.
type bends struct {
	cols, limit int
	x, steps    int // the column and the steps at the last bend
}

// walk is leg's loop: a horizontal stretch and a vertical one in turn. It returns
// the last cell, the last step, and the steps that are not yet in b.steps.
func (b *bends) walk(cells []byte, wall byte, cell, step int) (end, came, run int) {
	// Index cell-cols of each view is one of that cell's neighbours, or itself.
	// They are equally long, so one bounds check serves all, and finds the border.
	down := cells[2*b.cols:]
	up, left, here, right := cells[:len(down)], cells[b.cols-1:][:len(down)], cells[b.cols:][:len(down)], cells[b.cols+1:][:len(down)]
	i := cell - b.cols
	for horizontal := step == 1 || step == -1; ; horizontal = true {
		if horizontal {
			for i, run = i+step, 1; up[i] == wall && down[i] == wall; i, run = i+step, run+1 {
				if run == straightEnough || here[i+step] != grid.Floor {
					return i + b.cols, step, run
				}
			}
			switch {
			case here[i+step] != wall:
				return i + b.cols, step, run
			case up[i] == wall && down[i] == grid.Floor && i+straightEnough*b.cols < len(down):
				b.x, step = b.x+run*step, b.cols
			case down[i] == wall && up[i] == grid.Floor && i >= straightEnough*b.cols:
				b.x, step = b.x+run*step, -b.cols
			default:
				return i + b.cols, step, run
			}
			b.steps += run
		}
		for i, run = i+step, 1; left[i] == wall && right[i] == wall; i, run = i+step, run+1 {
			if run == straightEnough || here[i+step] != grid.Floor {
				return i + b.cols, step, run
			}
		}
		switch {
		case uint(i+step) >= uint(len(down)) || here[i+step] != wall || b.steps >= b.limit:
			return i + b.cols, step, run
		case left[i] == wall && right[i] == grid.Floor && b.x+straightEnough < b.cols-1:
			step = 1
		case right[i] == wall && left[i] == grid.Floor && b.x > straightEnough:
			step = -1
		default:
			return i + b.cols, step, run
		}
		b.steps += run
	}
}
