package kernel

import "github.com/bfslab/bfslab/internal/cpu/swar"

// folded is one colour of a window in 64-bit words: word y holds row y in its
// low half and row y+32 in its high half.
type folded [BlockSide]uint64

func (f *folded) gather(topLeft, topRight, bottomLeft, bottomRight *Plane) {
	for y := range f {
		s := Slot(y)
		f[y] = uint64(topLeft[s]) | uint64(topRight[s])<<16 | uint64(bottomLeft[s])<<32 | uint64(bottomRight[s])<<48
	}
}

func (f *folded) load(top, bottom *[2]Block, plane int) {
	f.gather(&top[0][plane], &top[1][plane], &bottom[0][plane], &bottom[1][plane])
}

// add sets the bits of word y in a plane of the window.
func add(top, bottom *[2]Block, plane, y int, word uint64) {
	s := Slot(y)
	top[0][plane][s] |= uint16(word)
	top[1][plane][s] |= uint16(word >> 16)
	bottom[0][plane][s] |= uint16(word >> 32)
	bottom[1][plane][s] |= uint16(word >> 48)
}

func (w *Window) setFolded(y int, word uint64) {
	w[y&7][y>>3&3], w[y&7][y>>3&3+4] = uint32(word), uint32(word>>32)
}

// A cell's two neighbours in its row are, in the other colour's plane, the bit
// in the same place and the one above or below it. The masks keep the two
// halves of a word apart.
func withLower(row uint64) uint64  { return row | row>>1&^(1<<31) }
func withHigher(row uint64) uint64 { return row | row<<1&^(1<<32) }

// stepTwice moves the colour 0 cells of even to colour 1, which it leaves in
// odd, and back again.
func stepTwice(even, odd *folded, floor *[2]folded) {
	const last = BlockSide - 1
	above := even[last] << 32
	for y := 0; y < last-1; y += 2 {
		a, b := even[y], even[y+1]
		odd[y] = (above | withLower(a) | b) & floor[1][y]
		odd[y+1] = (a | withHigher(b) | even[y+2]) & floor[1][y+1]
		above = b
	}
	odd[last-1] = (above | withLower(even[last-1]) | even[last]) & floor[1][last-1]
	odd[last] = (even[last-1] | withHigher(even[last]) | even[0]>>32) & floor[1][last]

	above = odd[last] << 32
	for y := 0; y < last-1; y += 2 {
		a, b := odd[y], odd[y+1]
		even[y] = (above | withHigher(a) | b) & floor[0][y]
		even[y+1] = (a | withLower(b) | odd[y+2]) & floor[0][y+1]
		above = b
	}
	even[last-1] = (above | withHigher(odd[last-1]) | odd[last]) & floor[0][last-1]
	even[last] = (odd[last-1] | withLower(odd[last]) | odd[0]>>32) & floor[0][last]
}

func advancePortable(top, bottom *[2]Block, own, other int, seeds *Snapshot, scratch *Scratch) (footprint uint32) {
	var floor [2]folded
	var even, odd, mine, theirs folded
	floor[0].load(top, bottom, Floor)
	floor[1].load(top, bottom, Floor+1)
	even.gather(&seeds[0], &seeds[1], &seeds[2], &seeds[3])
	for range RoundSteps/2 - 1 {
		stepTwice(&even, &odd, &floor)
	}
	scratch.PortableSteps = RoundSteps
	before := even
	stepTwice(&even, &odd, &floor)

	mine.load(top, bottom, own)
	theirs.load(top, bottom, other)
	var bands [4]uint64
	for y := range even {
		added := even[y] &^ (mine[y] | theirs[y])
		add(top, bottom, own, y, added)
		scratch.Fresh[0].setFolded(y, added&^before[y])
		bands[y>>3] |= added &^ before[y]
	}
	for i, band := range bands {
		used := uint32(swar.GatherBytes((band&^swar.HighBits + ^uint64(swar.HighBits) | band) & swar.HighBits >> 7))
		footprint |= (used&15 | used>>4<<16) << (4 * i)
	}
	return footprint
}

func floodPortable(top, bottom *[2]Block, scratch *Scratch) (sides Sides) {
	var floor, now [2]folded
	floor[0].load(top, bottom, Floor)
	floor[1].load(top, bottom, Floor+1)
	now[0].load(top, bottom, Seen)
	scratch.PortableSteps = 0
	for grown := uint64(1); grown != 0; scratch.PortableSteps += 6 {
		stepTwice(&now[0], &now[1], &floor)
		stepTwice(&now[0], &now[1], &floor)
		before := now[0]
		stepTwice(&now[0], &now[1], &floor)
		grown = 0
		for y := range before {
			grown |= now[0][y] &^ before[y]
		}
	}

	var rim [Right + 1]uint64
	for colour := range now {
		var seen folded
		seen.load(top, bottom, Seen+colour)
		for y := range seen {
			added := now[colour][y] &^ seen[y]
			add(top, bottom, Seen+colour, y, added)
			scratch.Fresh[colour].setFolded(y, added)
			if (y+colour)&1 == 0 {
				rim[Left] |= added & (1 | 1<<32)
			} else {
				rim[Right] |= added & (1<<31 | 1<<63)
			}
		}
		rim[Top] |= uint64(scratch.Fresh[colour][0][0])
		rim[Bottom] |= uint64(scratch.Fresh[colour][7][7])
	}
	for side := Top; side <= Right; side <<= 1 {
		if rim[side] != 0 {
			sides |= side
		}
	}
	return sides
}
