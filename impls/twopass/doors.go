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
		flood(&s.copy, queue)
		if queue.Head == queue.Tail {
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
// variables stay in registers. Most neighbours are walls, so it asks that first.
func flood(copy *padded.Grid, q *padded.Queue) {
	up, left, right, down := copy.Sides()
	stride := int32(copy.Stride)
	queue, head, tail := q.Cells, q.Head, q.Tail
	for ; head < tail && tail+4 <= len(queue); head++ {
		at := queue[head]
		i := uint32(at - stride)
		if up[i] != grid.DoorsWall {
			if up[i] != grid.Floor {
				break
			}
			up[i], queue[tail] = grid.DoorsWall, at-stride
			tail++
		}
		if left[i] != grid.DoorsWall {
			if left[i] != grid.Floor {
				break
			}
			left[i], queue[tail] = grid.DoorsWall, at-1
			tail++
		}
		if right[i] != grid.DoorsWall {
			if right[i] != grid.Floor {
				break
			}
			right[i], queue[tail] = grid.DoorsWall, at+1
			tail++
		}
		if down[i] != grid.DoorsWall {
			if down[i] != grid.Floor {
				break
			}
			down[i], queue[tail] = grid.DoorsWall, at+stride
			tail++
		}
	}
	q.Head, q.Tail = head, tail
}
