// Package branchfree is singlepass with no branch on what a neighbour holds.
//
// Every neighbour is written to the queue, and the tail moves on only if the cell
// was free. That trades mispredicted branches for instructions: it wins among
// scattered walls and in mazes, and loses where the branches were predictable.
package branchfree

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	copy         padded.Grid
	fire, runner padded.Queue
	minute       int
	waiting      [grid.Letters][]int32
	missing      [grid.Letters]int
}

// isFloor is 1 for floor, and 0 for any other symbol. It compiles to no branch.
func isFloor(symbol byte) int {
	if symbol == grid.Floor {
		return 1
	}
	return 0
}
