// Package ringdeque is ring's Fire search on the queue of gammazero/deque.
package ringdeque

import (
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/gammazero/deque"
)

// Solver solves Fire. The zero value is ready to use.
type Solver struct {
	visited []bool
	queue   deque.Deque[node]
}

type node struct {
	Row, Col int32
	Fire     bool
}

var steps = [4]struct{ row, col int32 }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// Escape returns the least minutes in which the runner leaves the grid.
//
// The fires and the runner share one queue. The fires enter it first and so
// stay ahead of the runner in every level, which gives them the ties.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	rows, cols, start := int32(g.Rows()), int32(g.Cols()), int32(g.Start())
	s.visited = slices.Grow(s.visited[:0], len(g.Cells()))[:len(g.Cells())]
	visited := s.visited
	for i, symbol := range g.Cells() {
		visited[i] = symbol != grid.Floor
	}
	queue := &s.queue
	queue.SetBaseCap(queue.Cap()) // or it would shrink, and allocate again
	queue.Clear()
	for _, fire := range g.Fires() {
		queue.PushBack(node{Row: fire / cols, Col: fire % cols, Fire: true})
	}
	queue.PushBack(node{Row: start / cols, Col: start % cols})

	for minute, running := 1, true; running; minute++ {
		running = false
		for range queue.Len() {
			at := queue.PopFront()
			for _, step := range &steps {
				row, col := at.Row+step.row, at.Col+step.col
				if row < 0 || row >= rows || col < 0 || col >= cols || visited[row*cols+col] {
					continue
				}
				if !at.Fire {
					if row == 0 || row == rows-1 || col == 0 || col == cols-1 {
						return minute + 1, true
					}
					running = true
				}
				visited[row*cols+col] = true
				queue.PushBack(node{Row: row, Col: col, Fire: at.Fire})
			}
		}
	}
	return 0, false
}
