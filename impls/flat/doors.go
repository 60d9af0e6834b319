package flat

import "github.com/bfslab/bfslab/grid"

// door keeps its letter, because the search writes over it in the copy.
type door struct {
	cell   int32
	letter byte
}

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
	s.waiting = s.waiting[:0]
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
					s.waiting = append(s.waiting, door{at + step, symbol - grid.FirstDoor})
					continue
				default:
					missing[symbol-grid.FirstKey]--
				}
				queue.push(at + step)
			}
		}

		locked := s.waiting[:0]
		for _, door := range s.waiting {
			if missing[door.letter] == 0 {
				queue.reserve(1)
				queue.push(door.cell)
			} else {
				locked = append(locked, door)
			}
		}
		s.waiting = locked
	}
	return false
}
