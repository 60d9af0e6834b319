// Package auto is the default solver: the fastest way for the grid at hand.
//
// A grid that fits in registers goes to bitboard's engine, and any other to
// runskip's. Without AVX2 a visit to a tile costs several times as much, so
// there a search whose frontier proves thin is handed over to singlepass.
// These choices may change from one release to the next.
package auto

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/board"
	"github.com/bfslab/bfslab/impls/internal/tiled"
	"github.com/bfslab/bfslab/impls/singlepass"
	"github.com/bfslab/bfslab/internal/kernel"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	race  tiled.Race
	flood tiled.Flood
	queue singlepass.Solver
}

func options() tiled.Options { return tiled.Options{SkipRuns: true, GiveUp: !kernel.Vectorised()} }

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if board.Fits(g.Rows(), g.Cols()) {
		return board.Escape(g)
	}
	if minutes, ok, decided := s.race.Escape(g, options()); decided {
		return minutes, ok
	}
	return s.queue.Escape(g)
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	if board.Fits(g.Rows(), g.Cols()) {
		return board.Treasure(g)
	}
	if found, decided := s.flood.Treasure(g, options()); decided {
		return found
	}
	return s.queue.Treasure(g)
}
