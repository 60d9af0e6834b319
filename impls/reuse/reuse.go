// Package reuse is slice with two changes: the queue is kept between calls, and has no append.
//
// Popping moves a head index and leaves the slice alone, so its memory is still
// there for the next grid, and a warm solver allocates nothing. The price is
// memory: every cell that was ever in the queue stays in it, at 12 bytes each.
//
// A kept queue needs no append, so it makes room once for each cell that it pops,
// as ring and the solvers after it do. Against an append for each push that saves
// a sixth of Fire's instructions, and 3% of Doors'.
package reuse

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	visited []bool
	queue   queue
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
