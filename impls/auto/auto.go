// Package auto is the default solver. It chooses one of the others, once and
// before the search, from what the grid already knows.
//
// With vectors that is bitboard for a grid that fits in registers, and runskip
// for most others. Without them it is branchfree or singlepass for Fire, and
// rowfill for Doors. In Fire, beeline's straight lines get the first try.
// These choices may change from one release to the next.
package auto

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/branchfree"
	"github.com/bfslab/bfslab/impls/internal/board"
	"github.com/bfslab/bfslab/impls/internal/sight"
	"github.com/bfslab/bfslab/impls/rowfill"
	"github.com/bfslab/bfslab/impls/runskip"
	"github.com/bfslab/bfslab/impls/singlepass"
	"github.com/bfslab/bfslab/internal/cpu"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	runSkip    runskip.Solver
	rows       rowfill.Solver
	branchFree branchfree.Solver
	queue      singlepass.Solver
}

// Escape returns the least minutes in which the runner leaves the grid.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if fitsInRegisters(g) {
		return board.Escape(g)
	}
	minutes, ok, proven := sight.Escape(g)
	switch {
	case proven:
		return minutes, ok
	case isNarrow(g):
		return s.queue.Escape(g)
	case cpu.Vectorised() || hasManyFires(g):
		return s.runSkip.Escape(g)
	case isRough(g):
		return s.branchFree.Escape(g)
	}
	return s.queue.Escape(g)
}

// Treasure reports whether a treasure can be reached.
func (s *Solver) Treasure(g *grid.Doors) bool {
	switch {
	case fitsInRegisters(g):
		return board.Treasure(g)
	case isNarrow(g) || hasManyPrizes(g):
		return s.queue.Treasure(g)
	case cpu.Vectorised():
		return s.runSkip.Treasure(g)
	}
	return s.rows.Treasure(g)
}

func fitsInRegisters(g grid.Grid) bool { return cpu.Vectorised() && board.Fits(g.Rows(), g.Cols()) }

// isNarrow reports whether most of every block of bits would lie outside the grid.
func isNarrow(g grid.Grid) bool { return min(g.Rows(), g.Cols()) < 12 }

// hasManyPrizes reports whether seeing to each key and treasure, as tiles do in
// the blocks that they pack, could take longer than a queue takes to copy the grid.
func hasManyPrizes(g *grid.Doors) bool {
	prizes := len(g.Treasures())
	for _, keys := range g.Keys() {
		prizes += keys
	}
	return prizes > 64+len(g.Cells())/256
}

// hasManyFires reports whether a queue's frontier could need over 7 bytes for each
// cell of the grid. Tiles need under a byte, so they are then used even without vectors.
func hasManyFires(g *grid.Fire) bool { return len(g.Fires()) > 4096+len(g.Cells())/1024 }

// isRough reports whether the walls near the runner are so irregular that mispredicted
// branches cost more than branchfree's extra instructions.
//
// It looks at the corners of small rectangles along the runner's row. A long straight wall, upright
// or level, covers an even number of the four, and so does a pattern that repeats every two or
// four columns. Walls at random cover an odd number in a quarter of the rectangles once they
// are 8% of the cells, which is where branchfree starts to win.
func isRough(g *grid.Fire) bool {
	const width, mostRectangles = 4, 256
	const height = 3 // odd, so that in a maze it joins a row of walls to a row of passages
	cols := g.Cols()
	rectangles := min(cols-width, mostRectangles)
	row := min(g.Start()/cols, g.Rows()-1-height)
	col := min(max(g.Start()%cols-rectangles/2, 0), cols-width-rectangles)
	top := g.Cells()[row*cols+col:]
	bottom := top[height*cols:]
	odd := 0
	for x := range rectangles {
		// Four symbols cancel out if they come in pairs. The runner and the fires are too few to matter.
		if top[x]^top[x+width]^bottom[x]^bottom[x+width] != 0 {
			odd++
		}
	}
	return 4*odd > rectangles
}
