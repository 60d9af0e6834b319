package forkjoin

import "github.com/bfslab/bfslab/grid"

// Escape returns the least minutes in which the runner leaves the grid.
//
// In each minute the fire finishes its level before the runner starts theirs, which gives it the ties.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	s.begin(g.Rows(), g.Cols())
	visited := s.visited
	for i, symbol := range g.Cells() {
		visited[i] = markIf(symbol != grid.Floor)
	}
	s.fire = s.fire[:0]
	for _, fire := range g.Fires() {
		s.fire = append(s.fire, s.nodeOf(fire))
	}
	s.frontier = append(s.frontier[:0], s.nodeOf(int32(g.Start())))

	for minute := 1; len(s.frontier) > 0; minute++ {
		s.fire = s.advance(s.fire)
		s.frontier = s.advance(s.frontier)
		for _, at := range s.frontier {
			if at.row == 0 || at.row == s.rows-1 || at.col == 0 || at.col == s.cols-1 {
				return minute + 1, true
			}
		}
	}
	return 0, false
}
