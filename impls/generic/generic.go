// Package generic is ring with the queue as a type parameter.
//
// It shows what that costs, and no solver builds on it. Go compiles one body for all pointer
// types, so the queue's methods are looked up in a dictionary and not inlined.
package generic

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

// fifo is what the search needs of a queue.
type fifo interface {
	Clear()
	Len() int
	Reserve(n int)
	Push(ringqueue.Node)
	Pop() ringqueue.Node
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
