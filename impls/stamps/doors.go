package stamps

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/ringqueue"
)

// Treasure reports whether a treasure can be reached.
//
// Every door that the search touches waits in one slice, which is scanned
// whenever the queue runs dry. Many rounds with many locked doors make that
// quadratic.
func (s *Solver) Treasure(g *grid.Doors) bool {
	rows, cols, start := int32(g.Rows()), int32(g.Cols()), int32(g.Start())
	cells, missing := g.Cells(), g.Required()
	stamps, search := s.beginSearch(len(cells))
	stamps[start] = search
	s.waiting.Clear()
	queue := &s.queue
	queue.Clear()
	queue.Reserve(1)
	queue.Push(ringqueue.Node{Row: start / cols, Col: start % cols})

	for queue.Len() > 0 {
		for queue.Len() > 0 {
			at := queue.Pop()
			queue.Reserve(len(steps))
			for _, step := range &steps {
				row, col := at.Row+step.row, at.Col+step.col
				if row < 0 || row >= rows || col < 0 || col >= cols {
					continue
				}
				cell := row*cols + col
				symbol := cells[cell]
				if symbol == grid.DoorsWall || stamps[cell] == search {
					continue
				}
				stamps[cell] = search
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
				queue.Push(ringqueue.Node{Row: row, Col: col})
			}
		}
		for _, door := range s.waiting.Open(&missing) {
			queue.Reserve(1)
			queue.Push(ringqueue.Node{Row: door.Cell / cols, Col: door.Cell % cols})
		}
	}
	return false
}
