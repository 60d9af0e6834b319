// Package board is the engine for small grids, behind the bitboard and auto
// solvers. The whole grid sits in four vector registers, one bit a cell, and a
// step shifts all of it at once. There is no queue and nothing to clear.
package board

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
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
	floor.Pack(g.Cells(), rows, cols, grid.Floor, grid.Floor)
	fire.Pack(g.Cells(), rows, cols, grid.Flame, grid.Flame)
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
	var floor, keys, treasures, seen, doors kernel.Board // keys holds the keys not yet counted
	floor.Pack(cells, rows, cols, grid.Floor, grid.Floor)
	keys.Pack(cells, rows, cols, grid.FirstKey, grid.FirstKey+grid.Letters-1)
	treasures.Pack(cells, rows, cols, grid.Treasure, grid.Treasure)
	*seen.Row(g.Start() / cols) = 1 << (g.Start() % cols)
	for i := range floor {
		floor[i] |= keys[i] | treasures[i] | seen[i]
	}

	const opened = -1
	missing := g.Required()
	for progress := true; progress; {
		kernel.FloodBoard(&floor, &seen, rows)
		var found, rowsWithKeys uint32
		for y := range rows {
			found |= *treasures.Row(y) & *seen.Row(y)
			rowsWithKeys |= uint32(-uint64(*keys.Row(y)&*seen.Row(y))>>63) << (y & 31)
		}
		if found != 0 {
			return true
		}
		for ; rowsWithKeys != 0; rowsWithKeys &= rowsWithKeys - 1 {
			y := bits.TrailingZeros32(rowsWithKeys)
			for got := *keys.Row(y) & *seen.Row(y); got != 0; got &= got - 1 {
				missing[cells[y*cols+bits.TrailingZeros32(got)]-grid.FirstKey]--
			}
			*keys.Row(y) &^= *seen.Row(y)
		}
		progress = false
		for letter := range byte(grid.Letters) {
			if missing[letter] == 0 {
				missing[letter], progress = opened, true
				doors.Pack(cells, rows, cols, grid.FirstDoor+letter, grid.FirstDoor+letter)
				for i := range floor {
					floor[i] |= doors[i]
				}
			}
		}
	}
	return false
}
