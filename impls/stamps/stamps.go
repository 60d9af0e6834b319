// Package stamps is ring with a visited set that is not cleared between searches.
//
// Each search has a number, and stamps it on the cells that it visits. A cell with any
// other number counts as not visited. So a search pays only for the cells that it
// reaches, where ring first fills a set as large as the grid. That matters when the
// search is short and the grid large. The price is a second load for each neighbour in
// Fire, since the set no longer holds the walls.
//
// A stamp is one byte, so the numbers run out, and every 255th search clears the set.
package stamps

import (
	"math"

	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/ringqueue"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	stamps  []uint8 // for each cell, the number of the last search to visit it, or 0
	search  uint8   // the number of the last search
	queue   ringqueue.Queue
	waiting buffer.WaitingDoors
}

var steps = [4]struct{ row, col int32 }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// beginSearch returns the stamps of so many cells, and a number that none of them holds.
func (s *Solver) beginSearch(cells int) (stamps []uint8, search uint8) {
	if len(s.stamps) < cells {
		s.stamps = make([]uint8, cells)
	}
	if s.search == math.MaxUint8 {
		clear(s.stamps) // all of it, since the next grid may be larger than this one
		s.search = 0
	}
	s.search++
	return s.stamps[:cells], s.search
}
