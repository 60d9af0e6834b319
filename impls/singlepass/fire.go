package singlepass

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	s.copy.Copy(g, padded.Outside)
	s.fire.Clear()
	s.fire.Reserve(len(g.Fires()))
	for i, cell := range g.Fires() {
		s.fire.Cells[i] = s.copy.Index(cell)
	}
	s.fire.Tail = len(g.Fires())
	s.runner.Clear()
	s.runner.Push(s.copy.Index(int32(g.Start())))

	for s.minute = 1; s.runner.Len() > 0; {
		s.fire.Reserve(4 * s.fire.Len())
		s.runner.Reserve(4 * s.runner.Len())
		if s.race() {
			return s.minute, true
		}
	}
	return 0, false
}

// race plays minutes until the runner is out or gone, or a queue needs room.
// It holds no call, so that its variables stay in registers.
//
// Each minute the fire takes a level and then the runner does, which gives the
// fire the ties. A cell belongs to whoever takes it first: fire that comes
// after the runner can never catch up.
func (s *Solver) race() (escaped bool) {
	up, left, right, down := s.copy.Sides()
	stride := int32(s.copy.Stride)
	for ; s.runner.Len() > 0 && s.fire.HasRoom() && s.runner.HasRoom(); s.minute++ {
		queue, head, tail := s.fire.Cells, s.fire.Head, s.fire.Tail
		s.fire.Head = tail
		for end := tail; head < end; head++ {
			at := queue[head]
			i := uint32(at - stride)
			if up[i] == grid.Floor {
				up[i], queue[tail] = grid.Flame, at-stride
				tail++
			}
			if left[i] == grid.Floor {
				left[i], queue[tail] = grid.Flame, at-1
				tail++
			}
			if right[i] == grid.Floor {
				right[i], queue[tail] = grid.Flame, at+1
				tail++
			}
			if down[i] == grid.Floor {
				down[i], queue[tail] = grid.Flame, at+stride
				tail++
			}
		}
		s.fire.Tail = tail

		queue, head, tail = s.runner.Cells, s.runner.Head, s.runner.Tail
		s.runner.Head = tail
		for end := tail; head < end; head++ {
			at := queue[head]
			i := uint32(at - stride)
			if up[i] == grid.Floor {
				up[i], queue[tail] = grid.Runner, at-stride
				tail++
			} else if up[i] == padded.Outside {
				return true
			}
			if left[i] == grid.Floor {
				left[i], queue[tail] = grid.Runner, at-1
				tail++
			} else if left[i] == padded.Outside {
				return true
			}
			if right[i] == grid.Floor {
				right[i], queue[tail] = grid.Runner, at+1
				tail++
			} else if right[i] == padded.Outside {
				return true
			}
			if down[i] == grid.Floor {
				down[i], queue[tail] = grid.Runner, at+stride
				tail++
			} else if down[i] == padded.Outside {
				return true
			}
		}
		s.runner.Tail = tail
	}
	return false
}
