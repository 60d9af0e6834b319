// Package auto is the default solver: the fastest way for the grid at hand.
//
// With AVX2, a grid that fits in registers goes to bitboard's engine, and any
// other to runskip's. Without it a bit-parallel step costs several times as
// much, so singlepass takes the small grids, and takes over a search whose
// frontier proves thin. These choices may change from one release to the next.
package auto

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/board"
	"github.com/bfslab/bfslab/impls/internal/tiled"
	"github.com/bfslab/bfslab/impls/singlepass"
	"github.com/bfslab/bfslab/internal/cpu"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	race  tiled.Race
	flood tiled.Flood
	queue singlepass.Solver
}

// portableTilesFrom is the area from which portable tiles gain more than a
// false start costs.
const portableTilesFrom = 500 * 500

func onBoard(rows, cols int) bool { return cpu.Vectorised() && board.Fits(rows, cols) }
func inTiles(rows, cols int) bool { return cpu.Vectorised() || rows*cols >= portableTilesFrom }
func options() tiled.Options      { return tiled.Options{SkipRuns: true, GiveUp: !cpu.Vectorised()} }

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	switch {
	case onBoard(g.Rows(), g.Cols()):
		return board.Escape(g)
	case inTiles(g.Rows(), g.Cols()):
		if minutes, ok, decided := s.race.Escape(g, options()); decided {
			return minutes, ok
		}
	}
	return s.queue.Escape(g)
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	switch {
	case onBoard(g.Rows(), g.Cols()):
		return board.Treasure(g)
	case inTiles(g.Rows(), g.Cols()):
		if found, decided := s.flood.Treasure(g, options()); decided {
			return found
		}
	}
	return s.queue.Treasure(g)
}
