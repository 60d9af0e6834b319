package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// This file reads and writes single rows and columns of a block.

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

// everyRow is anyRow for the floor that all the rows have.
func everyRow(block *kernel.Block, colour int) uint64 {
	even, odd := &block[colour&1], &block[colour&1^1]
	return even.Four(0) & odd.Four(1) & even.Four(2) & odd.Four(3) &
		even.Four(4) & odd.Four(5) & even.Four(6) & odd.Four(7)
}

// anyRow merges the floor of all a block's rows, in the columns that have the
// given colour in its even rows.
func anyRow(block *kernel.Block, colour int) uint64 {
	even, odd := &block[colour&1], &block[colour&1^1]
	return even.Four(0) | odd.Four(1) | even.Four(2) | odd.Four(3) |
		even.Four(4) | odd.Four(5) | even.Four(6) | odd.Four(7)
}

// column returns the floor in at's column of its block: row 8l+i is bit 16l+i.
func (p *planes) column(at point) uint64 {
	block, bit := p.block(at), at.x>>1&15
	even, odd, mask := &block[kernel.Floor+at.x&1], &block[kernel.Floor+(at.x+1)&1], uint64(kernel.EachLane)<<bit
	lanes := even.Four(0)&mask | bits.RotateLeft64(odd.Four(1)&mask, 1) |
		bits.RotateLeft64(even.Four(2)&mask, 2) | bits.RotateLeft64(odd.Four(3)&mask, 3) |
		bits.RotateLeft64(even.Four(4)&mask, 4) | bits.RotateLeft64(odd.Four(5)&mask, 5) |
		bits.RotateLeft64(even.Four(6)&mask, 6) | bits.RotateLeft64(odd.Four(7)&mask, 7)
	return bits.RotateLeft64(lanes, -bit)
}

// fillColumn sets a bit in the rows of line, in one plane for the even rows and
// another for the odd ones.
func fillColumn(even, odd *kernel.Plane, bit int, line uint32) {
	lanes := (uint64(line) | uint64(line)<<16) & 0x0000ffff0000ffff
	lanes = bits.RotateLeft64((lanes|lanes<<8)&0x00ff00ff00ff00ff, bit)
	mask := uint64(kernel.EachLane) << (bit & 15)
	for i := 0; i < 8; i += 2 {
		even.SetFour(i, even.Four(i)|lanes&mask)
		odd.SetFour(i+1, odd.Four(i+1)|bits.RotateLeft64(lanes, -1)&mask)
		lanes = bits.RotateLeft64(lanes, -2)
	}
}

// fillEveryRow is fillColumn for a whole column, whose bit mask has in each lane.
func fillEveryRow(even, odd *kernel.Plane, mask uint64) {
	for i := 0; i < 8; i += 2 {
		even.SetFour(i, even.Four(i)|mask)
		odd.SetFour(i+1, odd.Four(i+1)|mask)
	}
}

// windowColumn returns a bit for each row of a window, from one colour for the
// even rows and the other for the odd ones.
func windowColumn(even, odd *kernel.Window, bit int) (column uint64) {
	const twoLanes = 1<<32 | 1
	mask := uint64(twoLanes) << (bit & 31)
	for lane := 0; lane < 8; lane += 2 {
		pair := func(row *[8]uint32, shift int) uint64 {
			return bits.RotateLeft64((uint64(row[lane])|uint64(row[lane+1])<<32)&mask, shift)
		}
		rows := pair(&even[0], 0) | pair(&odd[1], 1) | pair(&even[2], 2) | pair(&odd[3], 3) |
			pair(&even[4], 4) | pair(&odd[5], 5) | pair(&even[6], 6) | pair(&odd[7], 7)
		rows = bits.RotateLeft64(rows, -bit)
		column |= (rows | rows>>24) & 0xffff << (8 * lane)
	}
	return column
}
