// Package route shows the way out of a grid, or says why there is none. It
// takes time and memory in proportion to the grid and the route.
//
// A route is a string of the steps U, D, L and R.
package route

import "github.com/bfslab/bfslab/internal/reference/spread"

// step returns the letter for moving between two neighbouring cells.
func step(shape spread.Shape, from, to int) byte {
	switch to - from {
	case -shape.Cols:
		return 'U'
	case shape.Cols:
		return 'D'
	case -1:
		return 'L'
	}
	return 'R'
}
