// Package ownsolver is the answer to exercise 2: three slices serve for all the frontiers.
package ownsolver

import "github.com/bfslab/bfslab/grid"

// Solver is a breadth-first search that keeps its frontiers between calls.
type Solver struct {
	fire, runner, spare []int32
}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	cells, cols := g.Cells(), int32(g.Cols())
	taken := make([]bool, len(cells))
	// advance takes the free neighbours of a frontier, and returns them. The frontier's memory becomes the spare.
	advance := func(frontier []int32) []int32 {
		next := s.spare[:0]
		for _, at := range frontier {
			for _, to := range [4]int32{at - cols, at + cols, at - 1, at + 1} {
				inside := to >= 0 && int(to) < len(cells) && (to/cols == at/cols || to%cols == at%cols)
				if inside && cells[to] == grid.Floor && !taken[to] {
					taken[to] = true
					next = append(next, to)
				}
			}
		}
		s.spare = frontier
		return next
	}
	s.fire = append(s.fire[:0], g.Fires()...) // a copy, since the grid's list must not become the spare
	s.runner = append(s.runner[:0], int32(g.Start()))
	for minute := 1; len(s.runner) > 0; minute++ {
		for _, at := range s.runner {
			if g.OnBorder(int(at)) {
				return minute, true
			}
		}
		s.fire = advance(s.fire) // it goes first, so it wins a tie
		s.runner = advance(s.runner)
	}
	return 0, false
}
