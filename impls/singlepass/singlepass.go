// Package singlepass is unrolled with the bookkeeping taken out: an ordinary
// breadth-first search, and the yardstick for the bit-parallel solvers.
//
// In Fire, the fire and the runner have a frontier each, so an entry carries no
// tag and each loop does only its own side's work. In Doors, a locked door
// waits on its letter's list, so every cell is handled once. That saves little
// on most grids, and on one with many doors turns quadratic time into linear.
package singlepass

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
