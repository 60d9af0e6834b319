package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/internal/kernel"
)

// A run is a straight line of cells. These functions handle the 32 cells that
// a run can have in one block as a line: a word with bit i for the block's
// column i or row i.

// straightRun counts the inland cells after at, towards heading, that are floor
// with a wall on both sides.
func (p *planes) straightRun(at, heading point) (n int) {
	var room int
	switch heading {
	case point{0, 1}:
		room = p.last.x - at.x
	case point{0, -1}:
		room = at.x - p.first.x
	case point{1, 0}:
		room = p.last.y - at.y
	default:
		room = at.y - p.first.y
	}
	for {
		next := at.plus(heading, n+1)
		if n > 0 { // next starts a block
			n += side * p.wholeBlocks(next, heading, (room-n)/side)
			next = at.plus(heading, n+1)
		}
		var line uint32
		offset := next.x % side
		if heading.y == 0 {
			line = p.levelCorridor(next)
		} else {
			line, offset = p.uprightCorridor(next), next.y%side
		}
		good, left := bits.TrailingZeros32(^(line >> offset)), side-offset
		if heading.y+heading.x < 0 {
			good, left = bits.LeadingZeros32(^(line << (side - 1 - offset))), offset+1
		}
		if n += good; good < left || n >= room {
			return min(n, room-1)
		}
	}
}

// wholeBlocks counts the blocks, from at's on and at most limit, that the corridor
// through at crosses from side to side. It only needs a yes or no for each.
func (p *planes) wholeBlocks(at, heading point, limit int) (n int) {
	across := point{heading.x, heading.y}
	a, b := at.plus(across, 1), at.plus(across, -1)
	here, sideA, sideB, step := p.index(at), p.index(a), p.index(b), heading.y*p.across+heading.x
	blocks := p.blocks
	if heading.y == 0 {
		slot, slotA, slotB := kernel.Slot(at.y), kernel.Slot(a.y), kernel.Slot(b.y)
		for ; n < limit; n, here, sideA, sideB = n+1, here+step, sideA+step, sideB+step {
			floor, wallA, wallB := &blocks[here], &blocks[sideA], &blocks[sideB]
			if floor[0][slot]&floor[1][slot]&^(wallA[0][slotA]|wallA[1][slotA]|wallB[0][slotB]|wallB[1][slotB]) != 0xffff {
				break
			}
		}
		return n
	}
	mask, maskA, maskB := eachLane*uint64(bitOf(at)), eachLane*uint64(bitOf(a)), eachLane*uint64(bitOf(b))
	colour := at.x & 1
	for ; n < limit; n, here, sideA, sideB = n+1, here+step, sideA+step, sideB+step {
		even, odd := &blocks[here][colour], &blocks[here][colour^1]
		floor := fourRows(even, 0) & fourRows(odd, 1) & fourRows(even, 2) & fourRows(odd, 3) &
			fourRows(even, 4) & fourRows(odd, 5) & fourRows(even, 6) & fourRows(odd, 7)
		if ^floor&mask|anyRow(&blocks[sideA], colour^1)&maskA|anyRow(&blocks[sideB], colour^1)&maskB != 0 {
			break
		}
	}
	return n
}

// anyRow merges the floor of all a block's rows, in the columns that have the
// given colour in its even rows.
func anyRow(block *kernel.Block, colour int) uint64 {
	even, odd := &block[colour&1], &block[colour&1^1]
	return fourRows(even, 0) | fourRows(odd, 1) | fourRows(even, 2) | fourRows(odd, 3) |
		fourRows(even, 4) | fourRows(odd, 5) | fourRows(even, 6) | fourRows(odd, 7)
}

// levelCorridor returns the line of cells in at's row that are floor with a
// wall above and below.
func (p *planes) levelCorridor(at point) uint32 {
	above, here, below := p.block(point{at.y - 1, at.x}), p.block(at), p.block(point{at.y + 1, at.x})
	up, slot, down := kernel.Slot(at.y-1), kernel.Slot(at.y), kernel.Slot(at.y+1)
	evenColour, oddColour := kernel.Floor+at.y&1, kernel.Floor+(at.y+1)&1
	even := here[evenColour][slot] &^ (above[oddColour][up] | below[oddColour][down])
	odd := here[oddColour][slot] &^ (above[evenColour][up] | below[evenColour][down])
	return spread(even) | spread(odd)<<1
}

// spread moves bit i to bit 2i.
func spread(half uint16) uint32 {
	x := uint32(half)
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}

// squeeze undoes spread, and drops the odd bits.
func squeeze(x uint32) uint16 {
	x &= 0x55555555
	x = (x | x>>1) & 0x33333333
	x = (x | x>>2) & 0x0f0f0f0f
	x = (x | x>>4) & 0x00ff00ff
	return uint16(x | x>>8)
}

// eachLane has the lowest bit of each of the four rows that fourRows returns.
const eachLane = 0x0001000100010001

// fourRows returns rows i, i+8, i+16 and i+24 of a plane. It compiles to one load.
func fourRows(plane *kernel.Plane, i int) uint64 {
	rows := (*[4]uint16)(plane[4*i:])
	return uint64(rows[0]) | uint64(rows[1])<<16 | uint64(rows[2])<<32 | uint64(rows[3])<<48
}

func setFourRows(plane *kernel.Plane, i int, word uint64) {
	rows := (*[4]uint16)(plane[4*i:])
	rows[0], rows[1], rows[2], rows[3] = uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48)
}

// uprightCorridor returns the line of cells in at's column that are floor with
// a wall to the left and right.
func (p *planes) uprightCorridor(at point) uint32 {
	lanes := p.column(at) &^ (p.column(point{at.y, at.x - 1}) | p.column(point{at.y, at.x + 1}))
	lanes = (lanes | lanes>>8) & 0x0000ffff0000ffff
	return uint32(lanes | lanes>>16)
}

// column returns the floor in at's column of its block: row 8l+i is bit 16l+i.
func (p *planes) column(at point) uint64 {
	block, bit := p.block(at), at.x>>1&15
	even, odd, mask := &block[kernel.Floor+at.x&1], &block[kernel.Floor+(at.x+1)&1], uint64(eachLane)<<bit
	lanes := fourRows(even, 0)&mask | bits.RotateLeft64(fourRows(odd, 1)&mask, 1) |
		bits.RotateLeft64(fourRows(even, 2)&mask, 2) | bits.RotateLeft64(fourRows(odd, 3)&mask, 3) |
		bits.RotateLeft64(fourRows(even, 4)&mask, 4) | bits.RotateLeft64(fourRows(odd, 5)&mask, 5) |
		bits.RotateLeft64(fourRows(even, 6)&mask, 6) | bits.RotateLeft64(fourRows(odd, 7)&mask, 7)
	return bits.RotateLeft64(lanes, -bit)
}

// fillRun sets the n cells after at, towards heading, in the planes first+colour.
func (p *planes) fillRun(first int, at, heading point, n int) {
	if heading.y+heading.x < 0 {
		at, heading = at.plus(heading, n+1), point{-heading.y, -heading.x}
	}
	for at = at.plus(heading, 1); n > 0; {
		offset := (at.y*heading.y + at.x*heading.x) & (side - 1)
		count := min(n, side-offset)
		line, block := uint32(uint64(1)<<count-1)<<offset, p.block(at)
		if count == side && heading.y == 0 {
			block[first&3][kernel.Slot(at.y)], block[(first+1)&3][kernel.Slot(at.y)] = 0xffff, 0xffff
		} else if heading.y == 0 {
			block[(first+at.y&1)&3][kernel.Slot(at.y)] |= squeeze(line)
			block[(first+(at.y+1)&1)&3][kernel.Slot(at.y)] |= squeeze(line >> 1)
		} else {
			fillColumn(&block[(first+at.x&1)&3], &block[(first+(at.x+1)&1)&3], at.x>>1&15, line)
		}
		at, n = at.plus(heading, count), n-count
	}
}

// fillColumn sets a bit in the rows of line, in one plane for the even rows and
// another for the odd ones.
func fillColumn(even, odd *kernel.Plane, bit int, line uint32) {
	lanes := (uint64(line) | uint64(line)<<16) & 0x0000ffff0000ffff
	lanes = bits.RotateLeft64((lanes|lanes<<8)&0x00ff00ff00ff00ff, bit)
	mask := uint64(eachLane) << (bit & 15)
	if line == 1<<side-1 {
		for i := 0; i < 8; i += 2 {
			setFourRows(even, i, fourRows(even, i)|mask)
			setFourRows(odd, i+1, fourRows(odd, i+1)|mask)
		}
		return
	}
	for i := 0; i < 8; i += 2 {
		setFourRows(even, i, fourRows(even, i)|lanes&mask)
		setFourRows(odd, i+1, fourRows(odd, i+1)|bits.RotateLeft64(lanes, -1)&mask)
		lanes = bits.RotateLeft64(lanes, -2)
	}
}
