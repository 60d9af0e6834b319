package kernel

import (
	"math/bits"

	"github.com/bfslab/bfslab/internal/cpu"
)

// A Band is BlockSide rows of text, the width of one or more blocks.
type Band struct {
	// Cells holds row y from y*Cols on. The kernels read, and ignore, what
	// follows each row up to the end of the last block.
	Cells []byte
	Cols  int
}

// Blocks returns how many blocks cover the band.
func (b Band) Blocks() int { return (b.Cols + BlockSide - 1) / BlockSide }

// text returns all that the kernels read for n blocks from block left on, or panics if the band is short of it.
func (b Band) text(left, n int) []byte {
	return b.Cells[left*BlockSide:][:(BlockSide-1)*b.Cols+n*BlockSide]
}

// Pack sets the planes first (colour 0) and first+1 (colour 1) of blocks to the places
// that hold symbol, which is below 127. The blocks are those of the band from number left on.
func (b Band) Pack(blocks []Block, left, first int, symbol byte) {
	text := b.text(left, len(blocks))
	if cpu.IsWide() {
		packWide(&blocks[0].pair(first)[0], len(blocks), &text[0], b.Cols, symbol, symbol)
	} else if cpu.Vectorised() {
		packVector(&blocks[0].pair(first)[0], len(blocks), &text[0], b.Cols, symbol, symbol)
	} else {
		for y := range BlockSide {
			even, odd, slot := (first+y&1)&3, (first+(y+1)&1)&3, Slot(y)
			for i := range blocks {
				row := text[y*b.Cols+i*BlockSide:][:BlockSide]
				low := cpu.Matches(row, symbol) | cpu.Matches(row[8:], symbol)<<4
				high := cpu.Matches(row[16:], symbol) | cpu.Matches(row[24:], symbol)<<4
				blocks[i][even][slot] = gatherEven(low) | gatherEven(high)<<8
				blocks[i][odd][slot] = gatherEven(low>>8) | gatherEven(high>>8)<<8
			}
		}
	}
	if left+len(blocks) == b.Blocks() {
		b.trim(blocks[len(blocks)-1].pair(first))
	}
}

// gatherEven moves bits 0 and 4 of byte 2i to bits i and i+4. The product
// shifts each of those bytes to the top by an amount of its own.
func gatherEven(x uint64) uint16 {
	return uint16(x & 0x0011001100110011 * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48 & 0xff)
}

// trim clears the columns beyond the band in its last block's planes.
func (b Band) trim(last *[2]Plane) {
	rest := uint(b.Cols-1)%BlockSide + 1
	even, odd := uint64(1<<((rest+1)/2)-1)*EachLane, uint64(1<<(rest/2)-1)*EachLane
	for i := range 8 {
		last[0].SetFourRows(i, last[0].FourRows(i)&even)
		last[1].SetFourRows(i, last[1].FourRows(i)&odd)
		even, odd = odd, even
	}
}

// Letters is a set of kinds of letter. Kind i is the capital 'A'+i, up to 'E',
// and the kind AnyKey is all of 'a' to 'e'.
type Letters uint8

// AnyKey is the last kind of letter: a key, whichever it is.
const AnyKey = 5

// Pop removes a kind from the set.
func (l *Letters) Pop() (kind int) {
	kind = bits.TrailingZeros8(uint8(*l))
	*l &= *l - 1
	return kind
}

// PackFloor is Pack for the Floor planes that also notes which letters each
// block may hold. It notes none for a block that it reads as only '.' and 'X'.
func (b Band) PackFloor(blocks []Block, left int, floor byte, possible []Letters) {
	text := b.text(left, len(blocks))
	possible = possible[:len(blocks)]
	if cpu.IsWide() {
		packFloorWide(&blocks[0][Floor], len(blocks), &text[0], b.Cols, floor, &possible[0])
	} else if cpu.Vectorised() {
		packFloorVector(&blocks[0][Floor], len(blocks), &text[0], b.Cols, floor, &possible[0])
	} else {
		b.Pack(blocks, left, Floor, floor)
		for i := range possible {
			possible[i] = 0
			for y := range BlockSide {
				for _, symbol := range text[y*b.Cols+i*BlockSide:][:BlockSide] {
					possible[i] |= kindOf(symbol)
				}
			}
		}
	}
	if left+len(blocks) == b.Blocks() {
		b.trim(blocks[len(blocks)-1].pair(Floor))
	}
}

// kindOf returns the set that holds a symbol's kind, if it is a letter.
func kindOf(symbol byte) Letters {
	switch {
	case 'A' <= symbol && symbol <= 'E':
		return 1 << (symbol - 'A')
	case 'a' <= symbol && symbol <= 'e':
		return 1 << AnyKey
	}
	return 0
}

// PackLetters sets planes to where the band's block i holds one kind of letter.
func (b Band) PackLetters(planes *[2]Plane, i, kind int) {
	text := b.text(i, 1)
	low, high := byte('A'+kind), byte('A'+kind)
	if kind == AnyKey {
		low, high = 'a', 'e'
	}
	if cpu.IsWide() {
		packWide(&planes[0], 1, &text[0], b.Cols, low, high)
	} else if cpu.Vectorised() {
		packVector(&planes[0], 1, &text[0], b.Cols, low, high)
	} else {
		*planes = [2]Plane{}
		for y := range BlockSide {
			for x, symbol := range text[y*b.Cols:][:BlockSide] {
				if low <= symbol && symbol <= high {
					planes[(y+x)&1][Slot(y)] |= 1 << (x / 2)
				}
			}
		}
	}
	if i == b.Blocks()-1 {
		b.trim(planes)
	}
}
