// Package ownsolver is the answer to exercise 5: the four neighbours are written out, as calls that the compiler inlines.
package ownsolver

import "github.com/bfslab/bfslab/grid"

// outside is the byte of the border round the copy.
const outside = 'O'

// Solver is a breadth-first search on a copy of the grid, in which it marks the taken cells.
type Solver struct {
	fire, runner, spare []int32
	cells               []byte
	stride              int32 // from one row of cells to the next
}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	s.load(g)
	for minute := 1; len(s.runner) > 0; minute++ {
		for _, at := range s.runner {
			if s.cells[at-s.stride] == outside || s.cells[at+s.stride] == outside || s.cells[at-1] == outside || s.cells[at+1] == outside {
				return minute, true
			}
		}
		s.fire = s.advance(s.fire) // it goes first, so it wins a tie
		s.runner = s.advance(s.runner)
	}
	return 0, false
}

// load copies the grid inside a border, and sets the first frontiers.
func (s *Solver) load(g *grid.Fire) {
	rows, cols := g.Rows(), g.Cols()
	s.stride, s.cells = int32(cols+2), s.cells[:0]
	for range s.stride {
		s.cells = append(s.cells, outside)
	}
	for row := range rows {
		s.cells = append(s.cells, outside)
		s.cells = append(s.cells, g.Cells()[row*cols:][:cols]...)
		s.cells = append(s.cells, outside)
	}
	s.cells = append(s.cells, s.cells[:s.stride]...)

	inCopy := func(cell int32) int32 { return (cell/int32(cols)+1)*s.stride + cell%int32(cols) + 1 }
	s.fire = s.fire[:0]
	for _, cell := range g.Fires() {
		s.fire = append(s.fire, inCopy(cell))
	}
	s.runner = append(s.runner[:0], inCopy(int32(g.Start())))
}

// advance takes the free neighbours of a frontier, and returns them. The frontier's memory becomes the spare.
func (s *Solver) advance(frontier []int32) []int32 {
	cells, stride, next := s.cells, s.stride, s.spare[:0]
	take := func(to int32) {
		if cells[to] == grid.Floor {
			cells[to] = grid.FireWall
			next = append(next, to)
		}
	}
	for _, at := range frontier {
		take(at - stride)
		take(at + stride)
		take(at - 1)
		take(at + 1)
	}
	s.spare = frontier
	return next
}
