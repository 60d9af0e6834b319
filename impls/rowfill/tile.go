package rowfill

import "math/bits"

const side = 64

// A tile is 64×64 cells. Cell (y, x) is bit x of rows[y+1]. The first and last
// rows are never open, and catch the flood as it leaves for the next tile.
type tile struct {
	rows       [side + 2]row
	dirty      uint64 // a bit for each row with an open cell that is touched
	letterRows uint64 // a bit for each row with letters
	lockedRows uint64 // and for each with locked doors
	queued     bool
}

type row struct {
	open    uint64 // floor that is not yet flooded
	touched uint64 // cells beside the flood, of any kind
	letters uint64 // keys, doors and treasures, which are walls until they are seen to
	locked  uint64 // doors that were touched too early
}

// isAny is 1 if there are any cells, and otherwise 0. It has no branch to mispredict.
func isAny(cells uint64) uint64 { return (cells | -cells) >> 63 }

// flood fills the dirty rows, sweeping down and up until none is left. It returns
// the rows in which it reached the first and the last column, and how many it filled.
func (t *tile) flood() (left, right uint64, fills int) {
	// A sweep goes on to the rows that it makes dirty ahead, and leaves those behind for the next.
	for below, above := t.dirty, uint64(0); below != 0; {
		for ; below != 0; fills++ {
			y := uint(bits.TrailingZeros64(below)) % side
			up, at, down := &t.rows[y], &t.rows[y+1], &t.rows[y+2]
			cells := at.take(fill(at.open, at.touched&at.open), up, down)
			left, right = left|cells&1<<y, right|cells>>63<<y
			below = below&(below-1) | isAny(cells&down.open)<<y<<1
			above |= isAny(cells&up.open) << y >> 1
		}
		for ; above != 0; fills++ {
			y := uint(bits.Len64(above)-1) % side
			up, at, down := &t.rows[y], &t.rows[y+1], &t.rows[y+2]
			cells := at.take(fill(at.open, at.touched&at.open), up, down)
			left, right = left|cells&1<<y, right|cells>>63<<y
			above = above&^(1<<y) | isAny(cells&up.open)<<y>>1
			below |= isAny(cells&down.open) << y << 1
		}
	}
	t.dirty = 0
	return left, right, fills
}

// take floods some cells of a row, which touches all their neighbours. It returns them.
func (r *row) take(cells uint64, up, down *row) uint64 {
	r.open ^= cells
	r.touched |= cells<<1 | cells>>1
	up.touched |= cells
	down.touched |= cells
	return cells
}

// touch tells a tile that the flood is beside some cells of row y. It reports
// whether that gives the tile work.
func (t *tile) touch(y int, cells uint64) bool {
	r := &t.rows[y%side+1]
	r.touched |= cells
	t.dirty |= isAny(cells&r.open) << (y & (side - 1))
	return cells&(r.open|r.letters) != 0
}
