package stamps

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/ringqueue"
)

// Escape returns the least minutes in which the runner leaves the grid.
//
// The fires and the runner share one queue. The fires enter it first and so
// stay ahead of the runner in every level, which gives them the ties.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	rows, cols, start := int32(g.Rows()), int32(g.Cols()), int32(g.Start())
	cells := g.Cells()
	stamps, search := s.beginSearch(len(cells))
	queue := &s.queue
	queue.Clear()
	queue.Reserve(len(g.Fires()) + 1)
	for _, fire := range g.Fires() {
		queue.Push(ringqueue.Node{Row: fire / cols, Col: fire % cols, Fire: true})
	}
	queue.Push(ringqueue.Node{Row: start / cols, Col: start % cols})

	for minute, running := 1, true; running; minute++ {
		running = false
		for range queue.Len() {
			at := queue.Pop()
			queue.Reserve(len(steps))
			for _, step := range &steps {
				row, col := at.Row+step.row, at.Col+step.col
				if row < 0 || row >= rows || col < 0 || col >= cols {
					continue
				}
				cell := row*cols + col
				if isTaken(cells[cell], stamps[cell], search) {
					continue
				}
				if !at.Fire {
					if row == 0 || row == rows-1 || col == 0 || col == cols-1 {
						return minute + 1, true
					}
					running = true
				}
				stamps[cell] = search
				queue.Push(ringqueue.Node{Row: row, Col: col, Fire: at.Fire})
			}
		}
	}
	return 0, false
}

// isTaken reports whether a cell is not floor, or has this search's stamp. The CPU can
// predict neither, so the two make one branch, as in ring, where || would make two.
func isTaken(symbol, stamp, search uint8) bool {
	difference := uint32(stamp ^ search)
	if symbol != grid.Floor { // this compiles to a conditional move
		difference = 0
	}
	return difference == 0
}
