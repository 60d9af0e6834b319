package kernel

import "encoding/binary"

// A Band is BlockSide rows of text, the width of one or more blocks.
type Band struct {
	// Cells holds row y from y*Stride on. The kernels read, and ignore, each row
	// up to the end of the last block.
	Cells        []byte
	Stride, Cols int
}

// Blocks returns how many blocks cover the band.
func (b Band) Blocks() int { return (b.Cols + BlockSide - 1) / BlockSide }

// text returns all that the kernels read, or panics if the band is short of it.
func (b Band) text() []byte { return b.Cells[:(BlockSide-1)*b.Stride+BlockSide*b.Blocks()] }

// Pack sets the planes first (colour 0) and first+1 (colour 1) of the band's
// blocks to the places that hold symbol, which is below 127.
func (b Band) Pack(blocks []Block, first int, symbol byte) {
	text, blocks := b.text(), blocks[:b.Blocks()]
	if useAVX2 {
		packAVX2(&blocks[0].pair(first)[0], len(blocks), &text[0], b.Stride, symbol, symbol)
	} else {
		for i := range blocks {
			packPortable(blocks[i].pair(first), text[i*BlockSide:], b.Stride, symbol, symbol)
		}
	}
	b.trim(blocks[len(blocks)-1].pair(first))
}

// PackOne is Pack for the band's block i alone, and any symbol from low to high.
func (b Band) PackOne(planes *[2]Plane, i int, low, high byte) {
	text := b.text()[i*BlockSide:][:(BlockSide-1)*b.Stride+BlockSide]
	if useAVX2 {
		packAVX2(&planes[0], 1, &text[0], b.Stride, low, high)
	} else {
		packPortable(planes, text, b.Stride, low, high)
	}
	if i == b.Blocks()-1 {
		b.trim(planes)
	}
}

func packPortable(planes *[2]Plane, text []byte, stride int, low, high byte) {
	for y := range BlockSide {
		row := text[y*stride:][:BlockSide]
		left := within(row, low, high) | within(row[8:], low, high)<<4
		right := within(row[16:], low, high) | within(row[24:], low, high)<<4
		planes[y&1][Slot(y)] = gatherEven(left) | gatherEven(right)<<8
		planes[y&1^1][Slot(y)] = gatherEven(left>>8) | gatherEven(right>>8)<<8
	}
}

// Letters is a set: bit i stands for the capital 'A'+i, up to 'E'.
type Letters uint8

// Small stands for all the small letters from 'a' to 'e'.
const Small Letters = 1 << 5

// PackFloor is Pack for the Floor planes that also notes, in the same pass, the
// letters in each block. Another symbol, or a cell beyond the band, may add
// a letter that is not there; '.' and 'X' add none.
func (b Band) PackFloor(blocks []Block, floor byte, letters []Letters) {
	text, blocks, letters := b.text(), blocks[:b.Blocks()], letters[:b.Blocks()]
	if useAVX2 {
		packFloorAVX2(&blocks[0][Floor], len(blocks), &text[0], b.Stride, floor, &letters[0])
		b.trim(blocks[len(blocks)-1].pair(Floor))
		return
	}
	b.Pack(blocks, Floor, floor)
	clear(letters)
	for y := range BlockSide {
		row := text[y*b.Stride:][:BlockSide*len(blocks)]
		for x := 0; x < len(row); x += 8 {
			if wordWithin(binary.LittleEndian.Uint64(row[x:])|lowBits*('a'-'A'), 'a', 'e') != 0 {
				letters[x/BlockSide] |= lettersIn(row[x : x+8])
			}
		}
	}
}

func lettersIn(cells []byte) (letters Letters) {
	for _, symbol := range cells {
		if 'A' <= symbol && symbol <= 'E' {
			letters |= 1 << (symbol - 'A')
		} else if 'a' <= symbol && symbol <= 'e' {
			letters |= Small
		}
	}
	return letters
}

// trim clears the columns beyond the band in its last block's planes.
func (b Band) trim(last *[2]Plane) {
	rest := uint(b.Cols-1)%BlockSide + 1
	even, odd := uint64(1<<((rest+1)/2)-1)*EachLane, uint64(1<<(rest/2)-1)*EachLane
	for i := range 8 {
		last[0].SetFour(i, last[0].Four(i)&even)
		last[1].SetFour(i, last[1].Four(i)&odd)
		even, odd = odd, even
	}
}

// gatherEven moves bits 0 and 4 of byte 2i to bits i and i+4. The product
// shifts each of those bytes to the top by an amount of its own.
func gatherEven(x uint64) uint16 {
	return uint16(x & 0x0011001100110011 * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48 & 0xff)
}
