package twopass

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Treasure reports whether a treasure can be reached.
//
// A locked door is a wall, and nothing remembers where it was. So the search
// starts again, with that letter open, on collecting a letter's last key.
func (s *Solver) Treasure(g *grid.Doors) bool {
	required := g.Required()
	for {
		found, completed := s.attempt(g, &required)
		if found || !completed {
			return found
		}
	}
}

// attempt floods from the start until it finds a treasure, completes a letter
// or runs dry. A letter is open once its required count is 0.
func (s *Solver) attempt(g *grid.Doors, required *[grid.Letters]int) (found, completed bool) {
	s.copy.Copy(g, grid.DoorsWall)
	cells, stride, queue := s.copy.Cells, int32(s.copy.Stride), &s.queue
	var collected [grid.Letters]int
	start := s.copy.Index(int32(g.Start()))
	cells[start] = grid.DoorsWall
	queue.Clear()
	queue.Push(start)

	for {
		queue.Reserve(4 + queue.Len())
		if flood(cells, int(stride), queue); queue.Head == queue.Tail {
			return false, false
		}
		at := queue.Cells[queue.Head]
		queue.Head++
		for _, next := range [4]int32{at - stride, at - 1, at + 1, at + stride} {
			symbol := cells[next]
			cells[next] = grid.DoorsWall
			switch {
			case symbol == grid.DoorsWall, grid.IsDoor(symbol) && required[symbol-grid.FirstDoor] > 0:
				continue
			case symbol == grid.Treasure:
				return true, false
			case grid.IsKey(symbol):
				letter := symbol - grid.FirstKey
				if collected[letter]++; collected[letter] == required[letter] {
					required[letter] = 0
					return false, true
				}
			}
			queue.Push(next)
		}
	}
}

// flood runs the queue through plain floor until it is empty, short of room, or
// has a cell beside something else at its head. It holds no call, so that its
// variables stay in registers.
func flood(cells []byte, stride int, q *padded.Queue) {
	queue, head, tail := q.Cells, q.Head, q.Tail
	for ; head < tail && tail+4 <= len(queue); head++ {
		at := int(queue[head])
		if next := at - stride; cells[next] == grid.Floor {
			cells[next], queue[tail] = grid.DoorsWall, int32(next)
			tail++
		} else if cells[next] != grid.DoorsWall {
			break
		}
		if next := at - 1; cells[next] == grid.Floor {
			cells[next], queue[tail] = grid.DoorsWall, int32(next)
			tail++
		} else if cells[next] != grid.DoorsWall {
			break
		}
		if next := at + 1; cells[next] == grid.Floor {
			cells[next], queue[tail] = grid.DoorsWall, int32(next)
			tail++
		} else if cells[next] != grid.DoorsWall {
			break
		}
		if next := at + stride; cells[next] == grid.Floor {
			cells[next], queue[tail] = grid.DoorsWall, int32(next)
			tail++
		} else if cells[next] != grid.DoorsWall {
			break
		}
	}
	q.Head, q.Tail = head, tail
}
