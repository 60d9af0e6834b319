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
		if s.queue.Reserve(4 * s.queue.Len()); s.run() {
			return int(s.minute), true
		}
	}
	return 0, false
}

// burn is the first pass: it records the minute at which each cell catches fire.
// It returns early when the queue needs room, as run does.
func (s *Solver) burn() {
	burnsAt, stride, fire := s.burnsAt, s.copy.Stride, &s.queue
	for ; fire.Len() > 0 && fire.HasRoom(); s.minute++ {
		queue, head, tail, minute := fire.Cells, fire.Head, fire.Tail, s.minute
		for end := tail; head < end; head++ {
			at := int(queue[head])
			if next := at - stride; burnsAt[next] == never {
				burnsAt[next], queue[tail] = minute, int32(next)
				tail++
			}
			if next := at - 1; burnsAt[next] == never {
				burnsAt[next], queue[tail] = minute, int32(next)
				tail++
			}
			if next := at + 1; burnsAt[next] == never {
				burnsAt[next], queue[tail] = minute, int32(next)
				tail++
			}
			if next := at + stride; burnsAt[next] == never {
				burnsAt[next], queue[tail] = minute, int32(next)
				tail++
			}
		}
		fire.Head, fire.Tail = head, tail
	}
}

// run is the second pass: the runner enters only cells that burn later.
func (s *Solver) run() (escaped bool) {
	burnsAt, stride, runner := s.burnsAt, s.copy.Stride, &s.queue
	for ; runner.Len() > 0 && runner.HasRoom(); s.minute++ {
		queue, head, tail, minute := runner.Cells, runner.Head, runner.Tail, s.minute
		for end := tail; head < end; head++ {
			at := int(queue[head])
			if next := at - stride; burnsAt[next] > minute {
				burnsAt[next], queue[tail] = blocked, int32(next)
				tail++
			} else if burnsAt[next] == outside {
				return true
			}
			if next := at - 1; burnsAt[next] > minute {
				burnsAt[next], queue[tail] = blocked, int32(next)
				tail++
			} else if burnsAt[next] == outside {
				return true
			}
			if next := at + 1; burnsAt[next] > minute {
				burnsAt[next], queue[tail] = blocked, int32(next)
				tail++
			} else if burnsAt[next] == outside {
				return true
			}
			if next := at + stride; burnsAt[next] > minute {
				burnsAt[next], queue[tail] = blocked, int32(next)
				tail++
			} else if burnsAt[next] == outside {
				return true
			}
		}
		runner.Head, runner.Tail = head, tail
	}
	return false
}
