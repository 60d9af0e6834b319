package unrolled

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Treasure reports whether a treasure can be reached.
//
// Every door that the search touches waits in one slice, which is scanned
// whenever the queue runs dry. Many rounds with many locked doors make that
// quadratic.
func (s *Solver) Treasure(g *grid.Doors) bool {
	s.copy.Copy(g, grid.DoorsWall)
	cells, stride, queue := s.copy.Cells, int32(s.copy.Stride), &s.queue
	start, missing := s.copy.Index(int32(g.Start())), g.Required()
	cells[start] = grid.DoorsWall
	s.waiting.Clear()
	queue.Clear()
	queue.Push(start)

	for queue.Len() > 0 {
		queue.Reserve(4 + queue.Len())
		flood(&s.copy, queue)
		if queue.Len() > 0 {
			at := queue.Cells[queue.Head]
			queue.Head++
			for _, next := range [4]int32{at - stride, at - 1, at + 1, at + stride} {
				symbol := cells[next]
				cells[next] = grid.DoorsWall
				switch {
				case symbol == grid.DoorsWall:
					continue
				case symbol == grid.Treasure:
					return true
				case grid.IsDoor(symbol):
					s.waiting.Add(next, symbol)
					continue
				case grid.IsKey(symbol):
					missing[symbol-grid.FirstKey]--
				}
				queue.Push(next)
			}
		}
		if queue.Len() == 0 {
			for _, door := range s.waiting.Open(&missing) {
				queue.Push(door.Cell)
			}
		}
	}
	return false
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
