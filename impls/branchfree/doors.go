package branchfree

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Treasure reports whether a treasure can be reached.
//
// A visited cell becomes a wall in the copy. The last key of a letter sends
// that letter's waiting doors to the queue.
func (s *Solver) Treasure(g *grid.Doors) bool {
	s.copy.Copy(g, grid.DoorsWall)
	cells, stride, queue := s.copy.Cells, int32(s.copy.Stride), &s.runner
	s.missing = g.Required()
	for letter := range s.waiting {
		s.waiting[letter] = s.waiting[letter][:0]
	}
	start := s.copy.Index(int32(g.Start()))
	cells[start] = grid.DoorsWall
	queue.Clear()
	queue.Push(start)

	for {
		queue.Reserve(4 + queue.Len())
		flood(&s.copy, queue)
		if queue.Head == queue.Tail {
			return false
		}
		at := queue.Cells[queue.Head]
		queue.Head++
		for _, next := range [4]int32{at - stride, at - 1, at + 1, at + stride} {
			if symbol := cells[next]; symbol == grid.Treasure {
				return true
			} else if symbol != grid.DoorsWall {
				cells[next] = grid.DoorsWall
				s.enter(next, symbol)
			}
		}
	}
}

// enter handles a cell that holds floor, a key or a door.
func (s *Solver) enter(cell int32, symbol byte) {
	if letter := symbol - grid.FirstDoor; grid.IsDoor(symbol) && s.missing[letter] > 0 {
		s.waiting[letter] = append(s.waiting[letter], cell)
		return
	}
	s.runner.Push(cell)
	if letter := symbol - grid.FirstKey; grid.IsKey(symbol) {
		if s.missing[letter]--; s.missing[letter] == 0 {
			for _, door := range s.waiting[letter] {
				s.runner.Push(door)
			}
		}
	}
}

// advance is how far a neighbour moves the tail: 0 for a wall and 1 for floor.
// It is 2 for a key, a door or a treasure, which flood leaves to its caller.
var advance = [256]uint8{grid.Floor: 1, grid.Treasure: 2, 'a': 2, 'b': 2, 'c': 2, 'd': 2, 'e': 2, 'A': 2, 'B': 2, 'C': 2, 'D': 2, 'E': 2}

// flood runs the queue through plain floor until it is empty, short of room, or
// has a cell beside something else at its head. It holds no call, so that its
// variables stay in registers.
func flood(copy *padded.Grid, q *padded.Queue) {
	up, left, right, down := copy.Sides()
	stride := int32(copy.Stride)
	queue, head, tail := q.Cells, q.Head, q.Tail
	for ; head < tail && tail+4 <= len(queue); head++ {
		at := queue[head]
		i := uint32(at - stride)
		u, l, r, d := advance[up[i]], advance[left[i]], advance[right[i]], advance[down[i]]
		if u|l|r|d > 1 {
			break
		}
		up[i], left[i], right[i], down[i] = grid.DoorsWall, grid.DoorsWall, grid.DoorsWall, grid.DoorsWall
		queue[tail] = at - stride
		tail += int(u)
		queue[tail] = at - 1
		tail += int(l)
		queue[tail] = at + 1
		tail += int(r)
		queue[tail] = at + stride
		tail += int(d)
	}
	q.Head, q.Tail = head, tail
}
