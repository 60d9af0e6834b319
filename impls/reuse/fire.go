package reuse

import "github.com/bfslab/bfslab/grid"

// Escape returns the least minutes in which the runner leaves the grid.
//
// The fires and the runner share one queue. The fires enter it first and so
// stay ahead of the runner in every level, which gives them the ties.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	rows, cols, start := int32(g.Rows()), int32(g.Cols()), int32(g.Start())
	visited := s.visitedSet(g.Cells(), true)
	queue := &s.queue
	queue.clear()
	queue.reserve(len(g.Fires()) + 1)
	for _, fire := range g.Fires() {
		queue.push(node{row: fire / cols, col: fire % cols, fire: true})
	}
	queue.push(node{row: start / cols, col: start % cols})

	for minute, running := 1, true; running; minute++ {
		running = false
		for range queue.len() {
			at := queue.pop()
			queue.reserve(len(steps))
			for _, step := range &steps {
				row, col := at.row+step.row, at.col+step.col
				if row < 0 || row >= rows || col < 0 || col >= cols || visited[row*cols+col] {
					continue
				}
				if !at.fire {
					if row == 0 || row == rows-1 || col == 0 || col == cols-1 {
						return minute + 1, true
					}
					running = true
				}
				visited[row*cols+col] = true
				queue.push(node{row: row, col: col, fire: at.fire})
			}
		}
	}
	return 0, false
}
