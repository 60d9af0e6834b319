// Package rowfill is singlepass with a queue of words, not of cells, in plain Go.
//
// A word is 64 cells of a row, and one addition carries the flood along all its
// runs of floor. It costs the same for one cell as for 64, so it wins on open
// ground and loses in an upright corridor. A filled run has no distances, so the
// idea serves Doors alone, and Fire goes to singlepass.
//
// The flood is in impls/internal/tiled/flood/rows.go, because auto shares it.
package rowfill

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/tiled/flood"
	"github.com/bfslab/bfslab/impls/singlepass"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	queue singlepass.Solver
	flood flood.Engine
}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	return s.queue.Escape(g)
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	return s.flood.Treasure(g, flood.Options{Rows: true})
}
