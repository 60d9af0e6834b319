// Package tiles is singlepass made bit-parallel: the frontier is a list of
// 32×32 tiles, not of cells.
//
// A visit loads a tile and its surroundings into vector registers, one bit a cell,
// and moves all of them 16 minutes (Fire) or until nothing changes (Doors), with
// no branch that depends on a cell. It costs the same for one frontier cell as
// for a hundred, so it wins on wide frontiers and loses in a corridor.
//
// The engine is in impls/internal/tiled, because auto shares it.
package tiles

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/tiled"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	race  tiled.Race
	flood tiled.Flood
}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	return s.race.Escape(g, tiled.Options{})
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	return s.flood.Treasure(g, tiled.Options{})
}
