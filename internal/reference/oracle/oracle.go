// Package oracle answers both problems by acting out their rules. It is slow,
// about the grid's area for every minute, and shares no code with the solvers.
//
// It is the root of the lab's trust, so it is written to be checked against the problems' statements by eye.
// Package route is tested against it, and the solvers against route. The Replay functions check a route step by step.
package oracle

import (
	"bytes"
	"slices"

	"github.com/bfslab/bfslab/grid"
)

// beside reports whether a neighbour of cell is set.
func beside(set []bool, cols, cell int) bool {
	above := cell >= cols && set[cell-cols]
	below := cell+cols < len(set) && set[cell+cols]
	left := cell%cols > 0 && set[cell-1]
	right := cell%cols < cols-1 && set[cell+1]
	return above || below || left || right
}

func onBorder(rows, cols, cell int) bool {
	row := cell / cols
	col := cell % cols
	return row == 0 || row == rows-1 || col == 0 || col == cols-1
}

func where(cells []byte, symbol byte) []bool {
	set := make([]bool, len(cells))
	for i := range cells {
		set[i] = cells[i] == symbol
	}
	return set
}

// Escape tracks what burns and where the runner could be, minute by minute.
func Escape(g *grid.Fire) (minutes int, ok bool) {
	cells := g.Cells()
	rows := g.Rows()
	cols := g.Cols()
	burning := where(cells, 'F')
	runner := where(cells, 'J')
	burningNext := make([]bool, len(cells))
	runnerNext := make([]bool, len(cells))
	for minute := 1; ; minute++ {
		for i, here := range runner {
			if here && onBorder(rows, cols, i) {
				return minute, true
			}
		}
		gained := false
		for i, symbol := range cells {
			burningNext[i] = symbol != '#' && (burning[i] || beside(burning, cols, i))
			runnerNext[i] = symbol != '#' && !burningNext[i] && (runner[i] || beside(runner, cols, i))
			gained = gained || runnerNext[i] && !runner[i]
		}
		if !gained { // fire only grows, so a cell out of reach now stays so
			return 0, false
		}
		burning, burningNext = burningNext, burning
		runner, runnerNext = runnerNext, runner
	}
}

// Treasure widens the reached area a step at a time until it stops growing.
// keylessOpen says whether a door with no key anywhere is open.
func Treasure(g *grid.Doors, keylessOpen bool) bool {
	cells := g.Cells()
	reached := where(cells, 'S')
	for {
		var open [256]bool
		for _, symbol := range []byte(".Gabcde") {
			open[symbol] = true
		}
		for _, key := range []byte("abcde") {
			open[key-'a'+'A'] = keylessOpen || bytes.IndexByte(cells, key) >= 0
		}
		for i, symbol := range cells {
			if symbol == 'G' && reached[i] {
				return true
			}
			if 'a' <= symbol && symbol <= 'e' && !reached[i] {
				open[symbol-'a'+'A'] = false
			}
		}
		next := slices.Clone(reached)
		for i, symbol := range cells {
			next[i] = reached[i] || open[symbol] && beside(reached, g.Cols(), i)
		}
		if slices.Equal(next, reached) {
			return false
		}
		reached = next
	}
}
