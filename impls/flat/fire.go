package flat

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
	cells, stride := s.copy.Cells, int32(s.copy.Stride)
	steps := [4]int32{-stride, stride, -1, 1}
	queue := &s.queue
	queue.clear()
	queue.reserve(len(g.Fires()) + 1)
	for _, fire := range g.Fires() {
		queue.push(s.copy.Index(fire) << 1)
	}
	queue.push(s.copy.Index(int32(g.Start()))<<1 | 1)

	for minute, running := 1, int32(1); running != 0; minute++ {
		running = 0
		for range queue.len() {
			entry := queue.pop()
			queue.reserve(len(steps))
			at, runner := entry>>1, entry&1
			for _, step := range &steps {
				if symbol := cells[at+step]; symbol == grid.Floor {
					cells[at+step] = grid.FireWall
					queue.push((at+step)<<1 | runner)
					running |= runner
				} else if symbol == padded.Outside && runner != 0 {
					return minute, true
				}
			}
		}
	}
	return 0, false
}
