package kernel

import (
	"math/bits"

	"github.com/bfslab/bfslab/internal/cpu"
)

// BoardSide is the most cells along a side of a Board.
const BoardSide = 32

// A Board has one bit for each cell of a small grid, and fits in four AVX2
// registers. Rows 4 apart lie side by side; Row finds them.
type Board [BoardSide]uint32

// Row returns row y, in which column x is bit x.
func (b *Board) Row(y int) *uint32 { return &b[y&3<<3|y>>2&7] }

// Pack sets b to the places where a rows×cols grid holds a symbol from first to
// last. 1 <= rows, cols <= BoardSide, and first <= last < 128.
func (b *Board) Pack(cells []byte, rows, cols int, first, last byte) {
	cells = cells[:rows*cols]
	*b = Board{}
	if cpu.Vectorised() && len(cells) >= 32 {
		packBoardVector(b, &cells[0], rows, cols, first, last-first)
		return
	}
	for y := range rows {
		row, x := uint32(0), 0
		for ; x < cols && y*cols+x+8 <= len(cells); x += 8 {
			row |= uint32(cpu.GatherBytes(cpu.Within(cells[y*cols+x:], first, last))) << x
		}
		for ; x < cols; x++ {
			if cells[y*cols+x]-first <= last-first {
				row |= 1 << x
			}
		}
		*b.Row(y) = row & (1<<cols - 1)
	}
}

// RaceBoard spreads fire and then runner over floor, a step each at a time,
// and no cell is taken twice. It returns the steps after which the runner
// stands on one of exits, or 0 if that never happens. floor holds neither side's
// starting cells, and no board has a cell from row rows on.
func RaceBoard(floor, fire, runner, exits *Board, rows int) int {
	if cpu.Vectorised() {
		return raceBoardVector(floor, fire, runner, exits)
	}
	free, burning, running, goal := floor.inOrder(), fire.inOrder(), runner.inOrder(), exits.inOrder()
	for steps := 1; ; steps++ {
		var fireAbove, runnerAbove, alive, out uint32
		for y := range min(rows, BoardSide) {
			f, r := burning[y], running[y]
			burning[y] = (fireAbove | f<<1 | f>>1 | burning[y+1]) & free[y]
			running[y] = (runnerAbove | r<<1 | r>>1 | running[y+1]) & free[y] &^ burning[y]
			free[y] &^= burning[y] | running[y]
			alive |= running[y]
			out |= running[y] & goal[y]
			fireAbove, runnerAbove = f, r
		}
		if out != 0 {
			return steps
		}
		if alive == 0 {
			return 0
		}
	}
}

// FloodBoard adds to seen, which is part of floor, all the floor that it can
// reach. No board has a cell from row rows on.
func FloodBoard(floor, seen *Board, rows int) {
	if cpu.Vectorised() {
		floodBoardVector(floor, seen)
		return
	}
	free, now := floor.inOrder(), seen.inOrder()
	for pending := uint64(1)<<rows - 1; pending != 0; pending &= 1<<rows - 1 {
		y := bits.TrailingZeros64(pending)
		pending &^= 1 << y
		row := (now[max(y-1, 0)] | now[y] | now[y+1]) & free[y]
		for narrower := uint32(0); row != narrower; {
			narrower = row
			row |= (row<<1 | row>>1) & free[y]
		}
		if row != now[y] {
			now[y] = row
			*seen.Row(y) = row
			pending |= 5 << y >> 1 // the rows above and below
		}
	}
}

// inOrder returns the rows from top to bottom, and an empty one after them.
func (b *Board) inOrder() (rows [BoardSide + 1]uint32) {
	for y := range BoardSide {
		rows[y] = *b.Row(y)
	}
	return rows
}
