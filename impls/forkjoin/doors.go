package forkjoin

import "github.com/bfslab/bfslab/grid"

// Treasure reports whether a treasure can be reached.
//
// The goroutines only visit cells. The keys and doors that they have found are dealt
// with between levels, so those need no lock. The walls count as visited, as they do in
// Fire, so that one loop serves both problems. As in ring, the doors wait in one slice.
func (s *Solver) Treasure(g *grid.Doors) bool {
	cells, missing := g.Cells(), g.Required()
	s.begin(g.Rows(), g.Cols())
	visited := s.visited
	for i, symbol := range cells {
		visited[i] = markIf(symbol == grid.DoorsWall)
	}
	visited[g.Start()] = 1
	s.waiting.Clear()
	s.frontier = append(s.frontier[:0], s.nodeOf(int32(g.Start())))

	for len(s.frontier) > 0 {
		level := s.advance(s.frontier)
		s.frontier = level[:0]
		for _, at := range level {
			cell := at.row*s.cols + at.col
			switch symbol := cells[cell]; {
			case symbol == grid.Floor:
			case symbol == grid.Treasure:
				return true
			case grid.IsDoor(symbol):
				s.waiting.Add(cell, symbol)
				continue
			default:
				missing[symbol-grid.FirstKey]--
			}
			s.frontier = append(s.frontier, at)
		}
		if len(s.frontier) == 0 {
			for _, door := range s.waiting.Open(&missing) {
				s.frontier = append(s.frontier, s.nodeOf(door.Cell))
			}
		}
	}
	return false
}
