package kernel

import "math/bits"

// BlockSide is the number of cells along each side of a Block.
const BlockSide = 32

// A Plane has one bit for each cell of one colour in a block, coloured like a
// chessboard: cell (y, x) has colour (y+x)&1, and is bit x/2 of the element
// at Slot(y).
//
//	x:      0 1 2 3 4 5        colour 0   colour 1
//	y = 0   a B c D e F        a c e      B D F
//	y = 1   G h I j K l        h j l      G I K
//
// Every step changes colour, so a search holds only half of the cells at a time.
type Plane [BlockSide]uint16

// Slot is where a Plane keeps row y. Rows 8 apart lie side by side, so that
// they load into the lanes of one vector register, and the rows above and
// below all of them into two other registers.
func Slot(y int) int { return y&7<<2 | y>>3&3 }

// A Block is a square of the grid: Block[Floor+colour] is its floor, and the
// two planes from Block[Seen] on are the search's.
type Block [4]Plane

// The planes of a Block.
const (
	Floor = 0
	Seen  = 2
)

// PackRow fills row y of the planes first (colour 0) and first+1 (colour 1) of
// blocks with the places where src[:cols] holds symbol. The row's other bits
// in the last block are cleared. It reads, and ignores, src up to the end of
// that block: len(src) >= BlockSide*len(blocks) >= cols > BlockSide*(len(blocks)-1).
func PackRow(blocks []Block, first, y int, src []byte, cols int, symbol byte) {
	src = src[:BlockSide*len(blocks)]
	even, odd, slot := first+y&1, first+(y+1)&1, Slot(y)
	last := columnsInLast(len(blocks), cols)
	if useAVX2 {
		packRowAVX2(&blocks[0][even][slot], &blocks[0][odd][slot], &src[0], len(blocks), symbol, last)
		return
	}
	for i := range blocks {
		columns := evenThenOdd(src[i*BlockSide:], symbol)
		if i == len(blocks)-1 {
			columns &= last
		}
		blocks[i][even][slot], blocks[i][odd][slot] = uint16(columns), uint16(columns>>16)
	}
}

// A Find is the cells, in one block's part of a row, that are neither floor nor wall.
type Find struct {
	block, columns uint32 // as from evenThenOdd
}

// Pop removes one of the cells and returns its column in the row.
func (f *Find) Pop() (column int, more bool) {
	bit := bits.TrailingZeros32(f.columns)
	f.columns &= f.columns - 1
	return int(f.block)*BlockSide + bit&15*2 + bit>>4, f.columns != 0
}

// PackFloor is PackRow for the Floor planes that also finds every other symbol
// but wall, in the same pass. It returns the start of finds, which has room for
// one a block.
func PackFloor(blocks []Block, y int, src []byte, cols int, floor, wall byte, finds []Find) []Find {
	src, finds = src[:BlockSide*len(blocks)], finds[:len(blocks)]
	even, odd, slot := Floor+y&1, Floor+(y+1)&1, Slot(y)
	last := columnsInLast(len(blocks), cols)
	if useAVX2 {
		return finds[:packFloorAVX2(&blocks[0][even][slot], &blocks[0][odd][slot], &src[0], len(blocks), floor, wall, last, &finds[0])]
	}
	n := 0
	for i := range blocks {
		columns := evenThenOdd(src[i*BlockSide:], floor)
		others := ^(columns | evenThenOdd(src[i*BlockSide:], wall))
		if i == len(blocks)-1 {
			columns, others = columns&last, others&last
		}
		blocks[i][even][slot], blocks[i][odd][slot] = uint16(columns), uint16(columns>>16)
		if others != 0 {
			finds[n] = Find{uint32(i), others}
			n++
		}
	}
	return finds[:n]
}

// evenThenOdd returns where src[:32] holds symbol: the even columns in the low
// half, and the odd ones in the high half.
func evenThenOdd(src []byte, symbol byte) uint32 {
	src = src[:BlockSide]
	low := matches(src, symbol) | matches(src[8:], symbol)<<4
	high := matches(src[16:], symbol) | matches(src[24:], symbol)<<4
	return gatherEven(low) | gatherEven(high)<<8 | gatherEven(low>>8)<<16 | gatherEven(high>>8)<<24
}

// columnsInLast returns, as evenThenOdd would, the columns of the last block that a row has.
func columnsInLast(blocks, cols int) uint32 {
	rest := uint(cols - BlockSide*(blocks-1))
	return 1<<((rest+1)/2&31) - 1 | (1<<(rest/2&31)-1)<<16
}

// gatherEven moves bits 0 and 4 of byte 2i to bits i and i+4. The product
// shifts each of those bytes to the top by an amount of its own.
func gatherEven(x uint64) uint32 {
	return uint32(x & 0x0011001100110011 * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48 & 0xff)
}
