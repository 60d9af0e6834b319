// Package auto is the default solver: the fastest way for the grid at hand.
//
// With vectors, a grid that fits in registers goes to bitboard's engine, and a
// large one to beeline's, so clear lines get the first try at Fire. Without them,
// Fire goes the same way, and Doors floods as rowfill does. A frontier that is too
// thin for bits is handed to a queue where it stands, and taken back when it widens.
// Other grids go to singlepass. These choices may change from one release to the next.
package auto

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/board"
	"github.com/bfslab/bfslab/impls/internal/sight"
	"github.com/bfslab/bfslab/impls/internal/tiled/flood"
	"github.com/bfslab/bfslab/impls/internal/tiled/race"
	"github.com/bfslab/bfslab/impls/singlepass"
	"github.com/bfslab/bfslab/internal/cpu"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	race  race.Engine
	flood flood.Engine
	queue singlepass.Solver
}

func onBoard(g grid.Grid) bool { return cpu.Vectorised() && board.Fits(g.Rows(), g.Cols()) }

// isSmall reports whether a search would be over before the engines could gain.
func isSmall(g grid.Grid) bool {
	if cpu.Name() == "avx2" {
		return len(g.Cells()) < 96*96
	}
	return len(g.Cells()) < 128*128
}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	switch {
	case onBoard(g):
		return board.Escape(g)
	case isSmall(g):
		return s.queue.Escape(g)
	}
	if minutes, ok, proven := sight.Escape(g); proven {
		return minutes, ok
	}
	return s.race.Escape(g, race.Options{SkipRuns: true, Prices: race.CurrentPrices()})
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	switch {
	case onBoard(g):
		return board.Treasure(g)
	case isSmall(g):
		return s.queue.Treasure(g)
	}
	windows := cpu.Vectorised()
	return s.flood.Treasure(g, flood.Options{Rows: !windows, Aim: windows, SkipRuns: true, Prices: flood.CurrentPrices()})
}
