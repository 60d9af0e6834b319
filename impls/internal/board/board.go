// Package board is the engine for small grids, behind the bitboard and auto
// solvers. The whole grid sits in four vector registers, one bit a cell, and a
// step shifts all of it at once. There is no queue and nothing to clear.
package board

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/kernel"
)

// Fits reports whether a grid is small enough for Escape and Treasure.
func Fits(rows, cols int) bool { return max(rows, cols) <= kernel.BoardSide }

// Escape solves a Fire grid that fits.
func Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	rows, cols := g.Rows(), g.Cols()
	var floor, fire, runner, border kernel.Board
	floor.Pack(g.Cells(), rows, cols, grid.Floor)
	fire.Pack(g.Cells(), rows, cols, grid.Flame)
	*runner.Row(g.Start() / cols) = 1 << (g.Start() % cols)
	for y := range border {
		border[y] = 1 | 1<<(cols-1)
	}
	*border.Row(0), *border.Row(rows - 1) = ^uint32(0), ^uint32(0)

	if steps := kernel.RaceBoard(&floor, &fire, &runner, &border, rows); steps > 0 {
		return steps + 1, true
	}
	return 0, false
}

// Treasure solves a Doors grid that fits. It floods up to the locked doors,
// counts the keys that it has newly reached, opens what they open, and repeats.
func Treasure(g *grid.Doors) bool {
	rows, cols, cells := g.Rows(), g.Cols(), g.Cells()
	var floor, prizes, seen kernel.Board // prizes are keys and treasures not yet reached
	var doors [grid.Letters]kernel.Board
	floor.Pack(cells, rows, cols, grid.Floor)
	prizes.Pack(cells, rows, cols, grid.DoorsWall)
	for y := range rows {
		others := uint32(uint64(1)<<cols-1) &^ (*floor.Row(y) | *prizes.Row(y))
		for rest := others; rest != 0; rest &= rest - 1 {
			x := bits.TrailingZeros32(rest)
			if symbol := cells[y*cols+x]; grid.IsDoor(symbol) {
				*doors[symbol-grid.FirstDoor].Row(y) |= 1 << x
				others &^= 1 << x
			}
		}
		*prizes.Row(y) = others
		*floor.Row(y) |= others
	}
	*seen.Row(g.Start() / cols) = 1 << (g.Start() % cols)

	const opened = -1
	missing := g.Required()
	for progress := true; progress; {
		kernel.FloodBoard(&floor, &seen, rows)
		for y := range rows {
			for got := *prizes.Row(y) & *seen.Row(y); got != 0; got &= got - 1 {
				if symbol := cells[y*cols+bits.TrailingZeros32(got)]; symbol == grid.Treasure {
					return true
				} else if grid.IsKey(symbol) {
					missing[symbol-grid.FirstKey]--
				}
			}
			*prizes.Row(y) &^= *seen.Row(y)
		}
		progress = false
		for letter := range missing {
			if missing[letter] == 0 {
				missing[letter], progress = opened, true
				for i, row := range &doors[letter] {
					floor[i] |= row
				}
			}
		}
	}
	return false
}
