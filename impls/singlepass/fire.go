package singlepass

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Escape returns the least minutes in which the runner leaves the grid.
//
// Each minute the fire takes a level and then the runner does, which gives the
// fire the ties. A cell belongs to whoever takes it first: fire that comes
// after the runner can never catch up.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	s.copy.Copy(g, padded.Outside)
	cells, stride := s.copy.Cells, s.copy.Stride
	fire, runner := &s.fire, &s.runner
	fire.Clear()
	fire.Reserve(len(g.Fires()))
	for i, cell := range g.Fires() {
		fire.Cells[i] = s.copy.Index(cell)
	}
	fire.Tail = len(g.Fires())
	runner.Clear()
	runner.Push(s.copy.Index(int32(g.Start())))

	for minute := 1; runner.Head < runner.Tail; minute++ {
		fire.Reserve(4 * (fire.Tail - fire.Head))
		queue, tail := fire.Cells, fire.Tail
		for _, cell := range queue[fire.Head:tail] {
			at := int(cell)
			if next := at - stride; cells[next] == grid.Floor {
				cells[next], queue[tail] = grid.Flame, int32(next)
				tail++
			}
			if next := at - 1; cells[next] == grid.Floor {
				cells[next], queue[tail] = grid.Flame, int32(next)
				tail++
			}
			if next := at + 1; cells[next] == grid.Floor {
				cells[next], queue[tail] = grid.Flame, int32(next)
				tail++
			}
			if next := at + stride; cells[next] == grid.Floor {
				cells[next], queue[tail] = grid.Flame, int32(next)
				tail++
			}
		}
		fire.Head, fire.Tail = fire.Tail, tail

		runner.Reserve(4 * (runner.Tail - runner.Head))
		queue, tail = runner.Cells, runner.Tail
		for _, cell := range queue[runner.Head:tail] {
			at := int(cell)
			if next := at - stride; cells[next] == grid.Floor {
				cells[next], queue[tail] = grid.Runner, int32(next)
				tail++
			} else if cells[next] == padded.Outside {
				return minute, true
			}
			if next := at - 1; cells[next] == grid.Floor {
				cells[next], queue[tail] = grid.Runner, int32(next)
				tail++
			} else if cells[next] == padded.Outside {
				return minute, true
			}
			if next := at + 1; cells[next] == grid.Floor {
				cells[next], queue[tail] = grid.Runner, int32(next)
				tail++
			} else if cells[next] == padded.Outside {
				return minute, true
			}
			if next := at + stride; cells[next] == grid.Floor {
				cells[next], queue[tail] = grid.Runner, int32(next)
				tail++
			} else if cells[next] == padded.Outside {
				return minute, true
			}
		}
		runner.Head, runner.Tail = runner.Tail, tail
	}
	return 0, false
}
