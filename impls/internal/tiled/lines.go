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

// floorRow and wallRow report whether a block has only floor, or none, in the row at a slot.
func floorRow(block *kernel.Block, slot int) bool { return block[0][slot]&block[1][slot] == 0xffff }
func wallRow(block *kernel.Block, slot int) bool  { return block[0][slot]|block[1][slot] == 0 }

// floorColumn and wallColumn are the same for the column at x.
func floorColumn(block *kernel.Block, x int) bool {
	even, odd, mask := &block[x&1], &block[x&1^1], uint64(kernel.EachLane)<<(x>>1&15)
	return mask == mask&even.FourRows(0)&odd.FourRows(1)&even.FourRows(2)&odd.FourRows(3)&
		even.FourRows(4)&odd.FourRows(5)&even.FourRows(6)&odd.FourRows(7)
}

func wallColumn(block *kernel.Block, x int) bool {
	even, odd, mask := &block[x&1], &block[x&1^1], uint64(kernel.EachLane)<<(x>>1&15)
	return mask&(even.FourRows(0)|odd.FourRows(1)|even.FourRows(2)|odd.FourRows(3)|
		even.FourRows(4)|odd.FourRows(5)|even.FourRows(6)|odd.FourRows(7)) == 0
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

// row returns the floor in at's row of its block, as a line.
func (p *planes) row(at point) uint32 {
	block, slot := p.block(at), kernel.Slot(at.y)
	return toEvenBits(block[kernel.Floor+at.y&1][slot]) | toEvenBits(block[kernel.Floor+(at.y+1)&1][slot])<<1
}

// fill adds to a block's planes first+colour the cells where some rows cross some columns.
func fill(block *kernel.Block, first int, rows, columns uint32) {
	zero, one := &block[first&2], &block[first&2+1]
	even, odd := uint64(fromEvenBits(columns)), uint64(fromEvenBits(columns>>1))
	lanes := (uint64(rows) | uint64(rows)<<16) & 0x0000ffff0000ffff
	lanes = (lanes | lanes<<8) & 0x00ff00ff00ff00ff // row 8l+i is now bit 16l+i
	for i := range 8 {
		// Each product copies the columns into the chosen ones of four rows.
		zero.SetFourRows(i, zero.FourRows(i)|lanes&kernel.EachLane*even)
		one.SetFourRows(i, one.FourRows(i)|lanes&kernel.EachLane*odd)
		lanes, even, odd = lanes>>1, odd, even
	}
}

// fillEveryRow is fill for one whole column. mask has the column's bit in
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
			fill(block, kernel.Seen, line, 1<<(at.x%side))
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
