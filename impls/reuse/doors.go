package reuse

import "github.com/bfslab/bfslab/grid"

// Treasure reports whether a treasure can be reached.
//
// Every door that the search touches waits in one slice, which is scanned
// whenever the queue runs dry. Many rounds with many locked doors make that
// quadratic.
func (s *Solver) Treasure(g *grid.Doors) bool {
	rows, cols, start := int32(g.Rows()), int32(g.Cols()), int32(g.Start())
	cells, missing := g.Cells(), g.Required()
	visited := s.visitedSet(cells, false)
	visited[start] = true
	s.waiting.Clear()
	queue, head := s.queue[:0], 0
	queue = append(queue, node{row: start / cols, col: start % cols})

	for head < len(queue) {
		for head < len(queue) {
			at := queue[head]
			head++
			for _, step := range &steps {
				row, col := at.row+step.row, at.col+step.col
				if row < 0 || row >= rows || col < 0 || col >= cols {
					continue
				}
				cell := row*cols + col
				symbol := cells[cell]
				if symbol == grid.DoorsWall || visited[cell] {
					continue
				}
				visited[cell] = true
				switch {
				case symbol == grid.Floor:
				case symbol == grid.Treasure:
					s.queue = queue
					return true
				case grid.IsDoor(symbol):
					s.waiting.Add(cell, symbol)
					continue
				default:
					missing[symbol-grid.FirstKey]--
				}
				queue = append(queue, node{row: row, col: col})
			}
		}
		for _, door := range s.waiting.Open(&missing) {
			queue = append(queue, node{row: door.Cell / cols, col: door.Cell % cols})
		}
	}
	s.queue = queue
	return false
}
