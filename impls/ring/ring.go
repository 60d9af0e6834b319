// Package ring is the third of the classic five: a breadth-first search whose
// queue is a ring buffer, kept between calls. The ring itself is in
// impls/internal/ringqueue, since other solvers use it too. Its parent is
// reuse, whose queue is kept but does not wrap round.
//
// The ring's size is a power of two, so a mask wraps its indices. It grows only
// to the widest frontier, which is little to keep, and to allocate on a cold
// start. The price is a mask on every push and pop.
package ring

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/ringqueue"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	visited []bool
	queue   ringqueue.Queue
	waiting buffer.WaitingDoors
}

var steps = [4]struct{ row, col int32 }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// visitedSet returns the reused visited array, with every cell that is not
// floor marked if onlyFloor is set, and otherwise with none.
func (s *Solver) visitedSet(cells []byte, onlyFloor bool) []bool {
	if cap(s.visited) < len(cells) {
		s.visited = make([]bool, len(cells))
	}
	visited := s.visited[:len(cells)]
	if !onlyFloor {
		clear(visited)
		return visited
	}
	for i, symbol := range cells {
		visited[i] = symbol != grid.Floor
	}
	return visited
}
