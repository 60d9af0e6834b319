package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/internal/kernel"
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

// everyRow is anyRow for the floor that all the rows have.
func everyRow(block *kernel.Block, colour int) uint64 {
	even, odd := &block[colour&1], &block[colour&1^1]
	return fourRows(even, 0) & fourRows(odd, 1) & fourRows(even, 2) & fourRows(odd, 3) &
		fourRows(even, 4) & fourRows(odd, 5) & fourRows(even, 6) & fourRows(odd, 7)
}

// anyRow merges the floor of all a block's rows, in the columns that have the
// given colour in its even rows.
func anyRow(block *kernel.Block, colour int) uint64 {
	even, odd := &block[colour&1], &block[colour&1^1]
	return fourRows(even, 0) | fourRows(odd, 1) | fourRows(even, 2) | fourRows(odd, 3) |
		fourRows(even, 4) | fourRows(odd, 5) | fourRows(even, 6) | fourRows(odd, 7)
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

// fillColumn sets a bit in the rows of line, in one plane for the even rows and
// another for the odd ones.
func fillColumn(even, odd *kernel.Plane, bit int, line uint32) {
	lanes := (uint64(line) | uint64(line)<<16) & 0x0000ffff0000ffff
	lanes = bits.RotateLeft64((lanes|lanes<<8)&0x00ff00ff00ff00ff, bit)
	mask := uint64(eachLane) << (bit & 15)
	for i := 0; i < 8; i += 2 {
		setFourRows(even, i, fourRows(even, i)|lanes&mask)
		setFourRows(odd, i+1, fourRows(odd, i+1)|bits.RotateLeft64(lanes, -1)&mask)
		lanes = bits.RotateLeft64(lanes, -2)
	}
}

// fillEveryRow is fillColumn for a whole column, whose bit mask has in each lane.
func fillEveryRow(even, odd *kernel.Plane, mask uint64) {
	for i := 0; i < 8; i += 2 {
		setFourRows(even, i, fourRows(even, i)|mask)
		setFourRows(odd, i+1, fourRows(odd, i+1)|mask)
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
