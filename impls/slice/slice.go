// Package slice is the second of the classic five: a breadth-first search whose
// queue is a slice, with append to push and q[1:] to pop. The rest is as in list.
//
// Nodes lie side by side and need no boxes. But the slice only ever moves
// forwards through memory, so append keeps allocating anew.
package slice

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
