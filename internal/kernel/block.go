package kernel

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
	rest := cols - BlockSide*(len(blocks)-1)
	lastEven, lastOdd := uint32(1)<<((rest+1)/2)-1, uint32(1)<<(rest/2)-1
	if useAVX2 {
		packRowAVX2(&blocks[0][even][slot], &blocks[0][odd][slot], &src[0], len(blocks), symbol, lastEven|lastOdd<<16)
		return
	}
	for i := range blocks {
		p := src[i*BlockSide:][:BlockSide]
		low := matches(p, symbol) | matches(p[8:], symbol)<<4
		high := matches(p[16:], symbol) | matches(p[24:], symbol)<<4
		blocks[i][even][slot] = gatherEven(low) | gatherEven(high)<<8
		blocks[i][odd][slot] = gatherEven(low>>8) | gatherEven(high>>8)<<8
	}
	last := &blocks[len(blocks)-1]
	last[even][slot] &= uint16(lastEven)
	last[odd][slot] &= uint16(lastOdd)
}

// gatherEven moves bits 0 and 4 of byte 2i to bits i and i+4. The product
// shifts each of those bytes to the top by an amount of its own.
func gatherEven(x uint64) uint16 {
	return uint16(x & 0x0011001100110011 * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48 & 0xff)
}
