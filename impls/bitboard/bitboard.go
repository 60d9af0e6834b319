// Package bitboard is singlepass with a short cut for small grids.
//
// A grid of up to 32×32 cells fits in a few vector registers, and a minute is a
// few shifts of the whole board. That costs the board's area every minute,
// which a large grid cannot afford, so larger grids go to singlepass.
//
// The engine is in impls/internal/board, because auto shares it.
package bitboard

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/board"
	"github.com/bfslab/bfslab/impls/singlepass"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct{ large singlepass.Solver }

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if board.Fits(g.Rows(), g.Cols()) {
		return board.Escape(g)
	}
	return s.large.Escape(g)
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	if board.Fits(g.Rows(), g.Cols()) {
		return board.Treasure(g)
	}
	return s.large.Treasure(g)
}
