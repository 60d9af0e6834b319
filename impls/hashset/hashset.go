// Package hashset is ring with a map for the visited set.
//
// It shows what that costs, and no solver builds on it. Each test and mark hashes the cell and
// probes a table, and neighbouring cells land far apart in memory.
package hashset

import (
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/ringqueue"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	visited map[int32]bool
	queue   ringqueue.Queue
	waiting buffer.WaitingDoors
}

var steps = [4]struct{ row, col int32 }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// visitedSet returns the reused map, empty. Walls are looked up in the grid.
func (s *Solver) visitedSet() map[int32]bool {
	if s.visited == nil {
		s.visited = map[int32]bool{}
	}
	clear(s.visited)
	return s.visited
}
