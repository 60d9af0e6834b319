package kernel

// These twins of the window kernels are written to be read, not to be fast.

// rows is one colour of a window: cell (y, x) is bit x/2 of row y.
type rows [2 * BlockSide]uint32

func (s *Snapshot) rows() (r rows) {
	for y := range r {
		left, right := &s[y/BlockSide*2], &s[y/BlockSide*2+1]
		r[y] = uint32(left[Slot(y)]) | uint32(right[Slot(y)])<<16
	}
	return r
}

func snapshotOf(top, bottom *[2]Block, plane int) *Snapshot {
	return &Snapshot{top[0][plane], top[1][plane], bottom[0][plane], bottom[1][plane]}
}

// add sets some cells of row y in a plane of the window.
func add(top, bottom *[2]Block, plane, y int, cells uint32) {
	pair := top
	if y >= BlockSide {
		pair = bottom
	}
	pair[0][plane][Slot(y)] |= uint16(cells)
	pair[1][plane][Slot(y)] |= uint16(cells >> 16)
}

// step returns the cells of floor, which has the given colour, that lie beside one of from.
func step(from, floor *rows, colour int) (to rows) {
	for y, row := range from {
		if (y+colour)%2 == 0 {
			row |= row << 1
		} else {
			row |= row >> 1
		}
		if y > 0 {
			row |= from[y-1]
		}
		if y < len(from)-1 {
			row |= from[y+1]
		}
		to[y] = row & floor[y]
	}
	return to
}

func floorOf(top, bottom *[2]Block) [2]rows {
	return [2]rows{snapshotOf(top, bottom, Floor).rows(), snapshotOf(top, bottom, Floor+1).rows()}
}

func advancePortable(top, bottom *[2]Block, own, other int, seeds *Snapshot, scratch *Scratch) (footprint uint32) {
	floor, now := floorOf(top, bottom), seeds.rows()
	var before rows
	for range RoundSteps / 2 {
		before = now
		odd := step(&now, &floor[1], 1)
		now = step(&odd, &floor[0], 0)
	}
	mine, theirs := snapshotOf(top, bottom, own).rows(), snapshotOf(top, bottom, other).rows()
	for y := range now {
		added := now[y] &^ (mine[y] | theirs[y])
		add(top, bottom, own, y, added)
		fresh := added &^ before[y]
		scratch.Fresh[0][y%8][y/8] = fresh
		for quarter := range 4 {
			if uint8(fresh>>(8*quarter)) != 0 {
				footprint |= 1 << (y/8*4 + quarter)
			}
		}
	}
	return footprint
}

func floodPortable(top, bottom *[2]Block, scratch *Scratch) (sides Sides) {
	floor, now := floorOf(top, bottom), [2]rows{snapshotOf(top, bottom, Seen).rows()}
	for before := (rows{}); now[0] != before; {
		before = now[0]
		now[1] = step(&now[0], &floor[1], 1)
		now[0] = step(&now[1], &floor[0], 0)
	}
	for colour := range now {
		seen := snapshotOf(top, bottom, Seen+colour).rows()
		for y := range seen {
			added := now[colour][y] &^ seen[y]
			add(top, bottom, Seen+colour, y, added)
			scratch.Fresh[colour][y%8][y/8] = added
			sides |= sidesTouched(y, colour, added)
		}
	}
	return sides
}

// sidesTouched returns the sides of the window on which some cells of a row lie.
func sidesTouched(y, colour int, cells uint32) (sides Sides) {
	if y == 0 && cells != 0 {
		sides |= Top
	}
	if y == 2*BlockSide-1 && cells != 0 {
		sides |= Bottom
	}
	if (y+colour)%2 == 0 && cells&1 != 0 {
		sides |= Left
	}
	if (y+colour)%2 == 1 && cells>>31 != 0 {
		sides |= Right
	}
	return sides
}
