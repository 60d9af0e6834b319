package tiled

import "github.com/bfslab/bfslab/grid"

// This file follows corridors a cell at a time, on the grid's own bytes.

// A walker stands on a cell of a corridor.
type walker struct {
	at   point
	came point // the direction of the last step
}

// passable says which symbols can be stepped on.
type passable [256]bool

// waysOn counts the ways on from an inland cell, and returns the straightest.
func (p *planes) waysOn(w walker) (heading point, ways int) {
	cell, aside := p.cellOf(w.at), point{w.came.x, w.came.y}
	for _, d := range [3]point{aside, aside.reversed(), w.came} {
		if p.open[p.cells[cell+d.y*p.cols+d.x]] {
			heading, ways = d, ways+1
		}
	}
	return heading, ways
}

// retreat returns where a walker in a corridor was some steps ago.
func (p *planes) retreat(w walker, steps int) walker {
	for range steps {
		w.at = w.at.plus(w.came, -1)
		back, _ := p.waysOn(walker{w.at, w.came.reversed()})
		w.came = back.reversed()
	}
	return w
}

// A spot is a cell with its column above it, so that one addition moves both.
type spot int64

func spotOf(column, cell int) spot { return spot(column)<<32 + spot(cell) }

// straightEnough steps without a bend make it worth looking for a straight run.
const straightEnough = 4

// leg steps from a cell towards heading, and goes on for as long as each cell
// has plain floor on one further side and plain wall on two. It stops near the
// border, soon after limit steps, or once it has gone straightEnough.
func (p *planes) leg(from, heading point, limit int) (end walker, steps int, straight bool) {
	at := spotOf(from.x-p.first.x, p.cellOf(from))
	ahead := spotOf(heading.x, heading.y*p.cols+heading.x)
	aside := spotOf(heading.y, heading.x*p.cols+heading.y)
	if !p.hasRoom(at, ahead) {
		return walker{from.plus(heading, 1), heading}, 1, false
	}
	// The loop holds no call, so that its variables stay in registers.
	cells, wall, lookAt := p.cells, p.wall, straightEnough
	for {
		at += ahead
		steps++
		front, left, right := cells[uint32(at)+uint32(ahead)], cells[uint32(at)+uint32(aside)], cells[uint32(at)-uint32(aside)]
		if front == grid.Floor && left == wall && right == wall && steps != lookAt {
			continue
		}
		turn := aside
		if left == wall {
			turn, left, right = -aside, right, left
		}
		if front != wall || left != grid.Floor || right != wall || steps >= limit || !p.hasRoom(at, turn) {
			break
		}
		ahead, aside, lookAt = turn, ahead, steps+straightEnough
	}
	end.at = p.pointOf(int(uint32(at)))
	end.came = end.at.plus(p.pointOf(int(uint32(at-ahead))), -1)
	return end, steps, steps == lookAt
}

// hasRoom reports whether straightEnough steps from an inland spot end inland.
func (p *planes) hasRoom(at, ahead spot) bool {
	at += straightEnough * ahead
	return uint32(at>>32)-1 < uint32(p.cols-2) && uint32(at)-uint32(p.cols) < uint32(len(p.cells)-2*p.cols)
}
