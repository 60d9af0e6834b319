package twopass

import (
	"math"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// The values of burnsAt that are not minutes.
const (
	never   = math.MaxInt32 // floor that the fire has not reached
	blocked = 0             // a wall, or a cell that the runner has visited
	outside = -1
)

var initially = [256]int32{grid.Floor: never, grid.Runner: never, padded.Outside: outside}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	s.copy.Copy(g, padded.Outside)
	s.burnsAt = buffer.Resize(s.burnsAt, len(s.copy.Cells))
	burnsAt := s.burnsAt[:len(s.copy.Cells)]
	for i, symbol := range s.copy.Cells {
		burnsAt[i] = initially[symbol]
	}
	s.queue.Clear()
	for _, cell := range g.Fires() {
		s.queue.Push(s.copy.Index(cell))
	}
	for s.minute = 1; s.queue.Len() > 0; s.burn() {
		s.queue.Reserve(4 * s.queue.Len())
	}

	start := s.copy.Index(int32(g.Start()))
	burnsAt[start] = blocked
	s.queue.Push(start)
	for s.minute = 1; s.queue.Len() > 0; {
		s.queue.Reserve(4 * s.queue.Len())
		if s.run() {
			return int(s.minute), true
		}
	}
	return 0, false
}

// burn is the first pass: it records the minute at which each cell catches fire.
// It returns early when the queue needs room, as run does.
func (s *Solver) burn() {
	up, left, right, down := padded.SidesOf(s.burnsAt, s.copy.Stride)
	stride, fire := int32(s.copy.Stride), &s.queue
	for ; fire.Len() > 0 && fire.HasRoom(); s.minute++ {
		queue, head, tail, minute := fire.Cells, fire.Head, fire.Tail, s.minute
		for end := tail; head < end; head++ {
			at := queue[head]
			i := uint32(at - stride)
			if up[i] == never {
				up[i], queue[tail] = minute, at-stride
				tail++
			}
			if left[i] == never {
				left[i], queue[tail] = minute, at-1
				tail++
			}
			if right[i] == never {
				right[i], queue[tail] = minute, at+1
				tail++
			}
			if down[i] == never {
				down[i], queue[tail] = minute, at+stride
				tail++
			}
		}
		fire.Head, fire.Tail = head, tail
	}
}

// run is the second pass: the runner enters only cells that burn later.
func (s *Solver) run() (escaped bool) {
	up, left, right, down := padded.SidesOf(s.burnsAt, s.copy.Stride)
	stride, runner := int32(s.copy.Stride), &s.queue
	for ; runner.Len() > 0 && runner.HasRoom(); s.minute++ {
		queue, head, tail, minute := runner.Cells, runner.Head, runner.Tail, s.minute
		for end := tail; head < end; head++ {
			at := queue[head]
			i := uint32(at - stride)
			if up[i] > minute {
				up[i], queue[tail] = blocked, at-stride
				tail++
			} else if up[i] == outside {
				return true
			}
			if left[i] > minute {
				left[i], queue[tail] = blocked, at-1
				tail++
			} else if left[i] == outside {
				return true
			}
			if right[i] > minute {
				right[i], queue[tail] = blocked, at+1
				tail++
			} else if right[i] == outside {
				return true
			}
			if down[i] > minute {
				down[i], queue[tail] = blocked, at+stride
				tail++
			} else if down[i] == outside {
				return true
			}
		}
		runner.Head, runner.Tail = head, tail
	}
	return false
}
