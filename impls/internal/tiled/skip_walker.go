package tiled

import "github.com/bfslab/bfslab/grid"

// This file follows corridors a cell at a time, on the grid's own bytes.

// A walker stands on a cell of a corridor.
type walker struct {
	at   point
	came point // the direction of the last step
}

// waysAhead counts the open neighbours of an inland walker, except the cell that
// it came from, and returns the direction of such a neighbour: straight on if it can.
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

// leg is the fast part of a walk, which needs no lookup of symbols. It steps from a cell
// towards heading, and goes on for as long as it finds only these two patterns, turned any way:
//
//	    #            #
//	  → o .        → o #     o is the walker, . is plain floor and # plain wall
//	    #            .
//	straight       a bend
//
// It also stops once it has gone straightEnough, at a bend near the border, and soon after limit steps.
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

// walk is leg's loop. It returns the last cell, the last step, and the steps that are not yet in b.steps.
//
// Every bend turns a horizontal stretch into a vertical one, or back. The loop has the two
// written out in turn: a loop that serves both directions takes 1.7 times as long in a zigzag.
func (b *bends) walk(cells []byte, wall byte, cell, step int) (end, came, run int) {
	// Index i of each view is the cell i+cols or one of its neighbours. The views are
	// equally long, so one bounds check serves all. They end before the first and last rows.
	down := cells[2*b.cols:]
	up, left, here, right := cells[:len(down)], cells[b.cols-1:][:len(down)], cells[b.cols:][:len(down)], cells[b.cols+1:][:len(down)]
	isInlandRow := func(i int) bool { return uint(i) < uint(len(here)) }
	i, startsVertically := cell-b.cols, step != 1 && step != -1
	for {
		if !startsVertically {
			i, run = stretch(here, up, down, wall, i, step)
			turn := sideWithFloor(up[i], down[i], wall, b.cols)
			if turn == 0 || here[i+step] != wall || !isInlandRow(i+straightEnough*turn) {
				return i + b.cols, step, run
			}
			b.x += run * step
			b.steps += run
			step = turn
		}
		startsVertically = false

		i, run = stretch(here, left, right, wall, i, step)
		turn := sideWithFloor(left[i], right[i], wall, 1)
		isInlandColumn := uint(b.x+straightEnough*turn-1) < uint(b.cols-2)
		if turn == 0 || !isInlandRow(i+step) || here[i+step] != wall || !isInlandColumn || b.steps >= b.limit {
			return i + b.cols, step, run
		}
		b.steps += run
		step = turn
	}
}

// stretch takes a step from index i, and goes on over straight cells, for at most straightEnough
// steps in all. before and after are the views to the two sides.
func stretch(here, before, after []byte, wall byte, i, step int) (end, steps int) {
	end, steps = i+step, 1
	for before[end] == wall && after[end] == wall && steps < straightEnough && here[end+step] == grid.Floor {
		end += step
		steps++
	}
	return end, steps
}

// sideWithFloor returns the step to the side that has floor, if the other has a wall, and otherwise 0.
func sideWithFloor(before, after, wall byte, toAfter int) int {
	switch {
	case before == wall && after == grid.Floor:
		return toAfter
	case after == wall && before == grid.Floor:
		return -toAfter
	}
	return 0
}
