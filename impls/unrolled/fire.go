package unrolled

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Escape returns the least minutes in which the runner leaves the grid.
//
// The fires and the runner share one queue, fires first. An entry is twice the
// cell's index, plus 1 for the runner.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	s.copy.Copy(g, padded.Outside)
	s.queue.Clear()
	s.queue.Reserve(len(g.Fires()))
	for i, cell := range g.Fires() {
		s.queue.Cells[i] = s.copy.Index(cell) << 1
	}
	s.queue.Tail = len(g.Fires())
	s.queue.Push(s.copy.Index(int32(g.Start()))<<1 | 1)

	for s.minute = 1; s.running(); {
		s.queue.Reserve(4 * s.queue.Len())
		if s.race() {
			return s.minute, true
		}
	}
	return 0, false
}

// running reports whether the runner is in the queue, where they come last.
func (s *Solver) running() bool { return s.queue.Len() > 0 && s.queue.Cells[s.queue.Tail-1]&1 != 0 }

// race plays minutes until the runner is out or gone, or the queue needs room.
// It holds no call, so that its variables stay in registers.
func (s *Solver) race() (escaped bool) {
	up, left, right, down := s.copy.Sides()
	stride := int32(s.copy.Stride)
	for ; s.running() && s.queue.HasRoom(); s.minute++ {
		queue, head, tail := s.queue.Cells, s.queue.Head, s.queue.Tail
		s.queue.Head = tail
		for end := tail; head < end; head++ {
			entry := queue[head]
			i := uint32(entry>>1 - stride)
			if up[i] == grid.Floor {
				up[i], queue[tail] = grid.FireWall, entry-2*stride
				tail++
			} else if up[i] == padded.Outside && entry&1 != 0 {
				return true
			}
			if left[i] == grid.Floor {
				left[i], queue[tail] = grid.FireWall, entry-2
				tail++
			} else if left[i] == padded.Outside && entry&1 != 0 {
				return true
			}
			if right[i] == grid.Floor {
				right[i], queue[tail] = grid.FireWall, entry+2
				tail++
			} else if right[i] == padded.Outside && entry&1 != 0 {
				return true
			}
			if down[i] == grid.Floor {
				down[i], queue[tail] = grid.FireWall, entry+2*stride
				tail++
			} else if down[i] == padded.Outside && entry&1 != 0 {
				return true
			}
		}
		s.queue.Tail = tail
	}
	return false
}
