package flat

import "github.com/bfslab/bfslab/grid"

// Treasure reports whether a treasure can be reached.
//
// Every door that the search touches waits in one slice, which is scanned
// whenever the queue runs dry. Many rounds with many locked doors make that
// quadratic.
func (s *Solver) Treasure(g *grid.Doors) bool {
	s.copy.Copy(g, grid.DoorsWall)
	cells, stride := s.copy.Cells, int32(s.copy.Stride)
	steps := [4]int32{-stride, stride, -1, 1}
	start, missing := s.copy.Index(int32(g.Start())), g.Required()
	cells[start] = grid.DoorsWall
	s.waiting.Clear()
	queue := &s.queue
	queue.clear()
	queue.reserve(1)
	queue.push(start)

	for queue.len() > 0 {
		for queue.len() > 0 {
			at := queue.pop()
			queue.reserve(len(steps))
			for _, step := range &steps {
				symbol := cells[at+step]
				if symbol == grid.DoorsWall {
					continue
				}
				cells[at+step] = grid.DoorsWall
				switch {
				case symbol == grid.Floor:
				case symbol == grid.Treasure:
					return true
				case grid.IsDoor(symbol):
					s.waiting.Add(at+step, symbol)
					continue
				default:
					missing[symbol-grid.FirstKey]--
				}
				queue.push(at + step)
			}
		}
		for _, door := range s.waiting.Open(&missing) {
			queue.reserve(1)
			queue.push(door.Cell)
		}
	}
	return false
}
