package kernel

import (
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/cpu/swar"
)

// Chess is a grid in four planes, each with a bit for every cell of one colour.
// A plane is upright strips of 32 columns, one after another. A word is four
// rows of a strip: cell (y, x) is bit 16*(y%4) + x%32/2 of the strip's word y/4.
type Chess struct {
	Words []uint64
	Strip int // words in a strip
	Plane int // words in a plane
}

// The planes of a Chess. The last two are of colour 0.
const (
	Floor0 = iota
	Floor1
	Taken
	Front
)

// The shape of a word of a Chess.
const (
	WordRows = 4
	WordCols = 32
	EachRow  = 0x0001000100010001 // the lowest bit of each row
)

// Pack sets n words from at on, and the same words of the next plane, to the
// places of colour 0 and of colour 1 where the text of a Fire grid holds symbol,
// which is floor or flame. Row y of the words is the WordCols bytes from
// text[y*stride] on. As many bytes as it reads, from text[ahead] on, may be fetched for later.
func (c *Chess) Pack(at, n int, text []byte, stride, ahead int, symbol byte) {
	zero, one := c.Words[at:][:n], c.Words[at+c.Plane:][:n]
	_ = text[(n*WordRows-1)*stride+WordCols-1]
	if cpu.Vectorised() {
		packChessVector(&zero[0], &one[0], n, &text[0], stride, ahead, symbol)
		return
	}
	bit := 3 + uint(symbol>>6)
	for i := range zero {
		var even, odd uint64 // the colours of the latest row's even and odd columns
		for y := range WordRows {
			row := (*[WordCols]byte)(text[(i*WordRows+y)*stride:])
			left := telling(row[:], bit)>>2 | telling(row[8:], bit)<<2
			right := telling(row[16:], bit)>>2 | telling(row[24:], bit)<<2
			even, odd = odd>>16|(gatherEven(left)|gatherEven(right)<<8)<<48, even>>16|(gatherEven(left>>8)|gatherEven(right>>8)<<8)<<48
		}
		zero[i], one[i] = odd, even
	}
}

// telling returns 4 in each of eight bytes that has bit 2, and the bit so many above it.
//
//	.  0010 1110      #  0010 0011
//	F  0100 0110      J  0100 1010
func telling(p []byte, above uint) uint64 {
	word := eight(p)
	return word & (word >> (above & 7)) & (4 * swar.LowBits)
}

// gatherEven moves bits 0 and 4 of byte 2i to bits i and i+4. The product
// shifts each of those bytes to the top by an amount of its own.
func gatherEven(x uint64) uint64 {
	return x & 0x0011001100110011 * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48 & 0xff
}
