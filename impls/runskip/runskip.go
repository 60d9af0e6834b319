// Package runskip is tiles with a short cut for corridors.
//
// A frontier cell that is alone, with one way to go, needs no search: it is sent
// ahead to the next junction, over straight runs 32 cells at a time by bit
// scans. The price is looking for such cells, which backs off where it fails.
//
// The engine is in impls/internal/tiled, because auto shares it.
package runskip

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
	return s.race.Escape(g, tiled.Options{SkipRuns: true})
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	return s.flood.Treasure(g, tiled.Options{SkipRuns: true})
}
