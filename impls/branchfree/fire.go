package branchfree

import (
	"github.com/bfslab/bfslab/grid"
)

// outside frames the grid. No symbol has its bit, so one OR collects it from many.
const outside = 0x80

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	s.copy.Copy(g, outside)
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
			queue[tail] = at - stride
			tail, up[i] = tail+isFloor(up[i]), grid.Flame
			queue[tail] = at - 1
			tail, left[i] = tail+isFloor(left[i]), grid.Flame
			queue[tail] = at + 1
			tail, right[i] = tail+isFloor(right[i]), grid.Flame
			queue[tail] = at + stride
			tail, down[i] = tail+isFloor(down[i]), grid.Flame
		}
		s.fire.Tail = tail

		queue, head, tail = s.runner.Cells, s.runner.Head, s.runner.Tail
		s.runner.Head = tail
		for end := tail; head < end; head++ {
			at := queue[head]
			i := uint32(at - stride)
			if (up[i]|left[i]|right[i]|down[i])&outside != 0 {
				return true
			}
			queue[tail] = at - stride
			tail, up[i] = tail+isFloor(up[i]), grid.Runner
			queue[tail] = at - 1
			tail, left[i] = tail+isFloor(left[i]), grid.Runner
			queue[tail] = at + 1
			tail, right[i] = tail+isFloor(right[i]), grid.Runner
			queue[tail] = at + stride
			tail, down[i] = tail+isFloor(down[i]), grid.Runner
		}
		s.runner.Tail = tail
	}
	return false
}
