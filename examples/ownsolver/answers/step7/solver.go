// Package ownsolver is the answer to exercise 7: nothing is copied or cleared, so a short search is cheap on any grid.
package ownsolver

import (
	"math"
	"slices"

	"github.com/bfslab/bfslab/grid"
)

// Solver is a breadth-first search that stamps each taken cell with the number of the search.
type Solver struct {
	fire, runner, spare []int32
	stamps              []uint8
	search              uint8
}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	s.begin(g)
	for minute := 1; len(s.runner) > 0; minute++ {
		for _, at := range s.runner {
			if g.OnBorder(int(at)) {
				return minute, true
			}
		}
		s.fire = s.advance(g, s.fire) // it goes first, so it wins a tie
		s.runner = s.advance(g, s.runner)
	}
	return 0, false
}

// begin takes a number that no cell has yet, and sets the first frontiers.
func (s *Solver) begin(g *grid.Fire) {
	if len(s.stamps) < len(g.Cells()) {
		s.stamps = make([]uint8, len(g.Cells()))
	}
	if s.search == math.MaxUint8 { // the numbers have run out
		clear(s.stamps)
		s.search = 0
	}
	s.search++
	s.fire = append(s.fire[:0], g.Fires()...)
	s.runner = append(s.runner[:0], int32(g.Start()))
}

// advance takes the free neighbours of a frontier, and returns them. The frontier's memory becomes the spare.
func (s *Solver) advance(g *grid.Fire, frontier []int32) []int32 {
	cells, stamps, search := g.Cells(), s.stamps, s.search
	cols := int32(g.Cols())
	room := 4 * len(frontier)
	next := slices.Grow(s.spare[:0], room)[:room]
	length := 0
	take := func(to int32) {
		isFloor, isNew := 0, 0
		if cells[to] == grid.Floor { // neither of these compiles to a branch
			isFloor = 1
		}
		if stamps[to] != search {
			isNew = 1
		}
		stamps[to] = search // a stamp on a wall does no harm
		next[length] = to
		length += isFloor & isNew
	}
	// With no border round the grid, each neighbour needs a test again. These are nearly always true, so the CPU predicts them.
	for _, at := range frontier {
		col := at % cols
		if at >= cols {
			take(at - cols)
		}
		if int(at+cols) < len(cells) {
			take(at + cols)
		}
		if col > 0 {
			take(at - 1)
		}
		if col < cols-1 {
			take(at + 1)
		}
	}
	s.spare = frontier
	return next[:length]
}
