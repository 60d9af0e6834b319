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
	queue := &s.queue
	queue.clear()
	queue.reserve(1)
	queue.push(node{row: start / cols, col: start % cols})

	for queue.len() > 0 {
		for queue.len() > 0 {
			at := queue.pop()
			queue.reserve(len(steps))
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
					return true
				case grid.IsDoor(symbol):
					s.waiting.Add(cell, symbol)
					continue
				default:
					missing[symbol-grid.FirstKey]--
				}
				queue.push(node{row: row, col: col})
			}
		}
		for _, door := range s.waiting.Open(&missing) {
			queue.reserve(1)
			queue.push(node{row: door.Cell / cols, col: door.Cell % cols})
		}
	}
	return false
}
