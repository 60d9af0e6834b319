// Package twopass is the textbook contrast to singlepass.
//
// Fire finds the fire's arrival time at every cell, and only then moves the
// runner: it needs four more bytes a cell and cannot stop early. Doors floods
// again from the start whenever a letter is complete, up to six times.
package twopass

import "github.com/bfslab/bfslab/impls/internal/padded"

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	copy    padded.Grid
	queue   padded.Queue
	burnsAt []int32
	minute  int32
}
