// Package list is the first of the classic five, and the baseline: a linked list
// (container/list) for a queue, and an array of visited cells.
//
// Every cell that enters the queue costs two allocations, the list's element
// and the boxed node, and the garbage collector then has to trace and free them.
//
// It is the search that a Go programmer would write first, with the queue that
// the standard library offers. The other solvers are measured against it.
package list

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	visited []bool
	waiting buffer.WaitingDoors
}

// node is a cell in the queue. fire says who stands there; Doors ignores it.
type node struct {
	row, col int32
	fire     bool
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
