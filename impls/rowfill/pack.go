package rowfill

import (
	"bytes"
	"encoding/binary"

	"github.com/bfslab/bfslab/grid"
)

// Two bits of a symbol tell all that packing needs:
//
//	           bit 5  bit 3
//	.            1      1
//	X            0      1
//	a-e          1      0
//	A-E, G, S    0      0
const floorBit, plainBit = 5, 3

const lowBits = 0x0101010101010101 // of every byte

var solidRock = [side]byte(bytes.Repeat([]byte{grid.DoorsWall}, side))

// pack fills some tiles of one row from the grid's cells. The first tile's corner is at top and left.
func pack(tiles []tile, g *grid.Doors, top, left int) {
	clear(tiles)
	cols, last := g.Cols(), solidRock
	for y := range min(side, g.Rows()-top) {
		line := g.Cells()[(top+y)*cols:][left:cols]
		for i := range tiles {
			text := &last
			if len(line) >= side {
				text, line = (*[side]byte)(line), line[side:]
			} else {
				copy(last[:], line)
			}
			r := &tiles[i].rows[y+1]
			var isPlain bool
			r.open, isPlain = gather(text)
			if !isPlain {
				r.letters = lettersIn(text)
				r.open &^= r.letters
				tiles[i].letterRows |= 1 << y
			}
		}
	}
}

// gather returns the floor bit of each of 64 symbols, and whether they are all plain.
func gather(text *[side]byte) (floor uint64, isPlain bool) {
	eight := func(i int) uint64 { return binary.LittleEndian.Uint64(text[8*i:]) }
	a, b, c, d, e, f, g, h := eight(0), eight(1), eight(2), eight(3), eight(4), eight(5), eight(6), eight(7)
	// The floor bits of the i-th eight symbols go to bit i of their bytes.
	const mask = lowBits << floorBit
	square := a&mask>>5 | b&mask>>4 | c&mask>>3 | d&mask>>2 | e&mask>>1 | f&mask | g&mask<<1 | h&mask<<2
	return transpose(square), (a&b&c&d&e&f&g&h)>>plainBit&lowBits == lowBits
}

// lettersIn returns a bit for each of 64 symbols that is not plain.
func lettersIn(text *[side]byte) uint64 {
	var square uint64
	for i := range 8 {
		square |= ^binary.LittleEndian.Uint64(text[8*i:]) >> plainBit & lowBits << i
	}
	return transpose(square)
}

// transpose moves bit j of byte i to bit i of byte j. It swaps the corners off the
// diagonal of every 2×2 square of bits, then of every 4×4, and then of the whole.
func transpose(x uint64) uint64 {
	swap := func(mask uint64, distance int) {
		differ := (x ^ x>>distance) & mask
		x ^= differ | differ<<distance
	}
	swap(0x00aa00aa00aa00aa, 7)
	swap(0x0000cccc0000cccc, 14)
	swap(0x00000000f0f0f0f0, 28)
	return x
}
