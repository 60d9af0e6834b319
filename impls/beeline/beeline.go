// Package beeline is runskip that looks straight at the exits before it searches.
//
// In Fire, clear lines from the runner and the fires to the exits can prove the
// answer, with no search at all. That works on open ground, and elsewhere fails
// within a few steps. The idea serves Fire alone, and Doors is runskip's.
//
// The proof is in impls/internal/sight, because auto shares it.
package beeline

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/sight"
	"github.com/bfslab/bfslab/impls/runskip"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct{ search runskip.Solver }

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	minutes, ok, proven := sight.Escape(g)
	if proven {
		return minutes, ok
	}
	return s.search.Escape(g)
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool { return s.search.Treasure(g) }
