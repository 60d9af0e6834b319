// Package runskip is tiles with a short cut for corridors.
//
// A frontier that is alone in a straight corridor needs no search: it is sent
// ahead to the far end, which is found by comparing many bytes at a time. The
// price is a copy of the grid, and looks for corridors that back off where they fail.
//
// The skipping is in impls/internal/tiled/thin, because auto shares it.
package runskip

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/tiled/flood"
	"github.com/bfslab/bfslab/impls/internal/tiled/race"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	race  race.Engine
	flood flood.Engine
}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	return s.race.Escape(g, race.Options{SkipRuns: true})
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	return s.flood.Treasure(g, flood.Options{SkipRuns: true})
}
