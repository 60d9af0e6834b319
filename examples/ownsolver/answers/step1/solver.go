// Package ownsolver is the answer to exercise 1: the taken cells are a slice, not a map.
package ownsolver

import "github.com/bfslab/bfslab/grid"

// Solver is a breadth-first search.
type Solver struct{}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	cells, cols := g.Cells(), int32(g.Cols())
	taken := make([]bool, len(cells))
	// advance takes the free neighbours of a frontier, and returns them.
	advance := func(frontier []int32) (next []int32) {
		for _, at := range frontier {
			for _, to := range [4]int32{at - cols, at + cols, at - 1, at + 1} {
				inside := to >= 0 && int(to) < len(cells) && (to/cols == at/cols || to%cols == at%cols)
				if inside && cells[to] == grid.Floor && !taken[to] {
					taken[to] = true
					next = append(next, to)
				}
			}
		}
		return next
	}
	fire, runner := g.Fires(), []int32{int32(g.Start())}
	for minute := 1; len(runner) > 0; minute++ {
		for _, at := range runner {
			if g.OnBorder(int(at)) {
				return minute, true
			}
		}
		fire = advance(fire) // it goes first, so it wins a tie
		runner = advance(runner)
	}
	return 0, false
}
