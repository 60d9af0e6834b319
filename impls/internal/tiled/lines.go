package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// This file reads and writes lines. A line is one row or column of a block, in
// both colours: a word with bit i for its cell i.

// toEvenBits moves bit i to bit 2i.
func toEvenBits(half uint16) uint32 {
	x := uint32(half)
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}

// fromEvenBits undoes toEvenBits, and drops the odd bits.
func fromEvenBits(x uint32) uint16 {
	x &= 0x55555555
	x = (x | x>>1) & 0x33333333
	x = (x | x>>2) & 0x0f0f0f0f
	x = (x | x>>4) & 0x00ff00ff
	return uint16(x | x>>8)
}

// floorInEveryRow ANDs the floor of a block's rows, in the columns that have the
// given colour in its even rows. Each 16 bits of the result cover eight rows.
func floorInEveryRow(block *kernel.Block, colour int) uint64 {
	even, odd := &block[colour&1], &block[colour&1^1]
	return even.FourRows(0) & odd.FourRows(1) & even.FourRows(2) & odd.FourRows(3) &
		even.FourRows(4) & odd.FourRows(5) & even.FourRows(6) & odd.FourRows(7)
}

// floorInAnyRow is floorInEveryRow with OR.
func floorInAnyRow(block *kernel.Block, colour int) uint64 {
	even, odd := &block[colour&1], &block[colour&1^1]
	return even.FourRows(0) | odd.FourRows(1) | even.FourRows(2) | odd.FourRows(3) |
		even.FourRows(4) | odd.FourRows(5) | even.FourRows(6) | odd.FourRows(7)
}

// column returns the floor in at's column of its block, as a line.
func (p *planes) column(at point) uint32 {
	block, bit := p.block(at), at.x>>1&15
	even, odd, mask := &block[kernel.Floor+at.x&1], &block[kernel.Floor+(at.x+1)&1], uint64(kernel.EachLane)<<bit
	lanes := even.FourRows(0)&mask | bits.RotateLeft64(odd.FourRows(1)&mask, 1) |
		bits.RotateLeft64(even.FourRows(2)&mask, 2) | bits.RotateLeft64(odd.FourRows(3)&mask, 3) |
		bits.RotateLeft64(even.FourRows(4)&mask, 4) | bits.RotateLeft64(odd.FourRows(5)&mask, 5) |
		bits.RotateLeft64(even.FourRows(6)&mask, 6) | bits.RotateLeft64(odd.FourRows(7)&mask, 7)
	lanes = bits.RotateLeft64(lanes, -bit) // row 8l+i is now bit 16l+i
	lanes = (lanes | lanes>>8) & 0x0000ffff0000ffff
	return uint32(lanes | lanes>>16)
}

// fillColumn adds a line to at's column of its block, in the planes first+colour.
func (p *planes) fillColumn(first int, at point, line uint32) {
	block, bit := p.block(at), at.x>>1&15
	even, odd := &block[first&2+at.x&1], &block[first&2+(at.x+1)&1]
	lanes := (uint64(line) | uint64(line)<<16) & 0x0000ffff0000ffff
	lanes = bits.RotateLeft64((lanes|lanes<<8)&0x00ff00ff00ff00ff, bit)
	mask := uint64(kernel.EachLane) << bit
	for i := 0; i < 8; i += 2 {
		even.SetFourRows(i, even.FourRows(i)|lanes&mask)
		odd.SetFourRows(i+1, odd.FourRows(i+1)|bits.RotateLeft64(lanes, -1)&mask)
		lanes = bits.RotateLeft64(lanes, -2)
	}
}

// fillEveryRow is fillColumn for a whole column. mask has the column's bit in
// each of its four 16-bit rows.
func fillEveryRow(even, odd *kernel.Plane, mask uint64) {
	for i := 0; i < 8; i += 2 {
		even.SetFourRows(i, even.FourRows(i)|mask)
		odd.SetFourRows(i+1, odd.FourRows(i+1)|mask)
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

// markRun marks the n cells after at, towards heading, as seen.
func (p *planes) markRun(at, heading point, n int) {
	if heading.y+heading.x < 0 {
		at, heading = at.plus(heading, n+1), heading.reversed()
	}
	for at = at.plus(heading, 1); n > 0; {
		offset := at.dot(heading) & (side - 1)
		count := min(n, side-offset)
		line, block := uint32(uint64(1)<<count-1)<<offset, p.block(at)
		if count == side {
			count = n / side * side
			p.markBlocks(at, heading, n/side)
		} else if heading.y == 0 {
			block[kernel.Seen+at.y&1][kernel.Slot(at.y)] |= fromEvenBits(line)
			block[kernel.Seen+(at.y+1)&1][kernel.Slot(at.y)] |= fromEvenBits(line >> 1)
		} else {
			p.fillColumn(kernel.Seen, at, line)
		}
		at, n = at.plus(heading, count), n-count
	}
}

// markBlocks is markRun for a run that crosses n blocks from side to side,
// downwards or to the right, starting in at's.
func (p *planes) markBlocks(at, heading point, n int) {
	blocks, i := p.blocks, p.index(at)
	if heading.y == 0 {
		slot := kernel.Slot(at.y)
		for run := blocks[i:][:n]; len(run) > 0; run = run[1:] {
			run[0][kernel.Seen][slot], run[0][kernel.Seen+1][slot] = 0xffff, 0xffff
		}
		return
	}
	mask, colour := kernel.EachLane*uint64(bitOf(at)), kernel.Seen+at.x&1
	for range n {
		fillEveryRow(&blocks[i][colour], &blocks[i][colour^1], mask)
		i += p.across
	}
}
