package rowfill

import "math/bits"

const side = 64

// A tile is 64×64 cells. Cell (y, x) is bit x of rows[y+1]. The first and last
// rows are never open, and catch the flood as it leaves for the next tile.
type tile struct {
	rows [side + 2]row
	// Each of these has a bit for each row:
	dirty       uint64 // it has an open cell that is touched
	left, right uint64 // its first cell is flooded; its last is
	letterRows  uint64 // it has letters
	lockedRows  uint64 // it has locked doors
	queued      bool
}

type row struct {
	open    uint64 // floor that is not yet flooded
	touched uint64 // cells beside the flood, of any kind
	letters uint64 // keys, doors and treasures, which are walls until they are seen to
	locked  uint64 // doors that were touched too early
}

// ifAny returns bit if there are any cells, and otherwise 0. It has no branch to mispredict.
func ifAny(cells, bit uint64) uint64 { return bit & uint64(int64(cells|-cells)>>63) }

// flood fills the dirty rows until none is left, and returns how many it filled.
// It sweeps down and up in turn, so that one sweep carries the flood across the tile.
func (t *tile) flood() (fills int) {
	for step := 1; t.dirty != 0; step = -step {
		fills += t.sweep(step)
	}
	return fills
}

// sweep fills the dirty rows downwards, or upwards if step is -1. It goes on to
// those that it makes dirty ahead, and leaves those behind for the next sweep.
func (t *tile) sweep(step int) (fills int) {
	ahead, behind := t.dirty, uint64(0)
	for ; ahead != 0; fills++ {
		y := bits.TrailingZeros64(ahead)
		if step < 0 {
			y = bits.Len64(ahead) - 1
		}
		y &= side - 1
		at, bit := &t.rows[y+1], uint64(1)<<y
		cells := fill(at.open, at.touched&at.open)
		if cells>>1&at.open&^cells != 0 {
			cells = fillFurther(at.open, cells)
		}
		beside := cells<<1 | cells>>1
		at.open ^= cells
		at.touched |= beside
		back, next := &t.rows[y+1-step], &t.rows[y+1+step]
		back.touched |= cells
		behind |= ifAny(cells&back.open, bits.RotateLeft64(bit, -step))
		ahead &^= bit

		// In a vertical corridor the same cells come again, row after row, and need no fill.
		filled := bit
		for next.open&(cells|beside) == cells && cells != 0 {
			next.open ^= cells
			next.touched |= beside
			y, bit = y+step, bits.RotateLeft64(bit, step)
			next, filled = &t.rows[y+1+step], filled|bit
		}
		next.touched |= cells
		ahead |= ifAny(cells&next.open, bits.RotateLeft64(bit, step))
		t.left |= ifAny(cells&1, filled)
		t.right |= ifAny(cells>>63, filled)
	}
	t.dirty = behind
	return fills
}

// touch tells a tile that the flood is beside some cells of row y. It reports
// whether that gives the tile work.
func (t *tile) touch(y int, cells uint64) bool {
	y &= side - 1
	r := &t.rows[y+1]
	r.touched |= cells
	t.dirty |= ifAny(cells&r.open, 1<<y)
	return cells&(r.open|r.letters) != 0
}
