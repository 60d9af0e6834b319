// Package beeline is runskip that goes straight for the goal before it searches.
//
// In Fire, clear lines from the runner and the fires to the exits can prove the
// answer, with no search at all. That works on open ground, and elsewhere fails
// within a few steps. In Doors, windows head for each key and treasure in turn,
// which saves visits where the answer is YES. A NO still needs the whole flood.
//
// The two are in impls/internal, as sight and tiled/flood/aim.go, because auto shares them.
package beeline

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/sight"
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
	if minutes, ok, proven := sight.Escape(g); proven {
		return minutes, ok
	}
	return s.race.Escape(g, race.Options{SkipRuns: true})
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	return s.flood.Treasure(g, flood.Options{SkipRuns: true, Aim: true})
}
