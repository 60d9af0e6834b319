// Package singlepass is the last of the classic five: the multi-source,
// single-pass search. All the fires and the runner spread together, a level at a
// time, so no cell is visited twice and no arrival time is stored. The other four do that too.
//
// Most of its lead is inherited. It works on a copy of the grid with a border, which is also
// the visited set (from flat), and has the four neighbours written out (from its parent, unrolled).
// It adds an idea for each problem. In Fire, the fire and the runner
// have separate frontiers, so an entry carries no tag. In Doors, a locked door
// waits on its letter's list, so every cell is handled once. That saves little
// on most grids, and on a grid with many doors turns quadratic time into linear.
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
