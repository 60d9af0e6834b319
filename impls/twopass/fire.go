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
	s.burn(g.Fires())
	return s.run(s.copy.Index(int32(g.Start())))
}

// burn is the first pass: it records the minute at which each cell catches fire.
func (s *Solver) burn(fires []int32) {
	burnsAt, stride, fire := s.burnsAt, s.copy.Stride, &s.queue
	fire.Clear()
	for _, cell := range fires {
		fire.Push(s.copy.Index(cell))
	}
	for minute := int32(1); fire.Head < fire.Tail; minute++ {
		fire.Reserve(4 * (fire.Tail - fire.Head))
		queue, tail := fire.Cells, fire.Tail
		for _, cell := range queue[fire.Head:tail] {
			at := int(cell)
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
		fire.Head, fire.Tail = fire.Tail, tail
	}
}

// run is the second pass: the runner enters only cells that burn later.
func (s *Solver) run(start int32) (minutes int, ok bool) {
	burnsAt, stride, runner := s.burnsAt, s.copy.Stride, &s.queue
	burnsAt[start] = blocked
	runner.Clear()
	runner.Push(start)
	for minute := int32(1); runner.Head < runner.Tail; minute++ {
		runner.Reserve(4 * (runner.Tail - runner.Head))
		queue, tail := runner.Cells, runner.Tail
		for _, cell := range queue[runner.Head:tail] {
			at := int(cell)
			if next := at - stride; burnsAt[next] > minute {
				burnsAt[next], queue[tail] = blocked, int32(next)
				tail++
			} else if burnsAt[next] == outside {
				return int(minute), true
			}
			if next := at - 1; burnsAt[next] > minute {
				burnsAt[next], queue[tail] = blocked, int32(next)
				tail++
			} else if burnsAt[next] == outside {
				return int(minute), true
			}
			if next := at + 1; burnsAt[next] > minute {
				burnsAt[next], queue[tail] = blocked, int32(next)
				tail++
			} else if burnsAt[next] == outside {
				return int(minute), true
			}
			if next := at + stride; burnsAt[next] > minute {
				burnsAt[next], queue[tail] = blocked, int32(next)
				tail++
			} else if burnsAt[next] == outside {
				return int(minute), true
			}
		}
		runner.Head, runner.Tail = runner.Tail, tail
	}
	return 0, false
}
