// Package rowfill is singlepass with 64 cells at a time, in plain Go: the way
// into bit-parallel search.
//
// A row of 64 cells is one word, and one addition carries the flood along all its
// runs of floor (fill.go). A tile is 64 such rows, which are swept down and up
// until nothing changes (tile.go). The queue holds tiles, not cells (doors.go).
//
// A row costs the same for one cell as for 64, so it wins on rough or open ground
// and gains little in corridors and mazes. A filled run has no distances, so the
// idea serves Doors alone, and Fire goes to singlepass.
package rowfill

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
	"github.com/bfslab/bfslab/impls/singlepass"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	fire singlepass.Solver

	grid     *grid.Doors
	tiles    []tile       // in reading order; each holds rubbish until it is packed
	packed   []bool       // by tile
	across   int          // tiles in a row of them
	queue    padded.Queue // of tiles
	missing  [grid.Letters]int
	found    bool
	packings int // calls of pack in this search
	fills    int // of rows, in the last search, for tests
}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) { return s.fire.Escape(g) }
