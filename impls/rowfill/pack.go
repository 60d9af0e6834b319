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

// pack fills t from the grid's cells, from a row and a column on.
func (t *tile) pack(g *grid.Doors, top, left int) {
	*t = tile{}
	cells, cols := g.Cells(), g.Cols()
	width, last := min(side, cols-left), solidRock
	for y := range min(side, g.Rows()-top) {
		line, text := cells[(top+y)*cols+left:], &last
		if width == side {
			text = (*[side]byte)(line)
		} else {
			copy(last[:width], line)
		}
		r := &t.rows[y+1]
		r.open = gather(text, floorBit)
		if !isPlain(text) {
			r.letters = ^gather(text, plainBit)
			r.open &^= r.letters
			t.letterRows |= 1 << y
		}
	}
}

func eight(text *[side]byte, i int) uint64 { return binary.LittleEndian.Uint64(text[8*i:]) }

// isPlain reports whether text has only floor and walls.
func isPlain(text *[side]byte) bool {
	all := eight(text, 0) & eight(text, 1) & eight(text, 2) & eight(text, 3) & eight(text, 4) & eight(text, 5) & eight(text, 6) & eight(text, 7)
	return all>>plainBit&lowBits == lowBits
}

// gather returns one bit of each of 64 symbols. The product shifts the low bit
// of each of eight bytes by an amount of its own, so that they meet in the top byte.
func gather(text *[side]byte, bit uint) uint64 {
	part := func(i int) uint64 { return eight(text, i) >> (bit % 8) & lowBits * 0x0102040810204080 >> 56 << (8 * i) }
	return part(0) | part(1) | part(2) | part(3) | part(4) | part(5) | part(6) | part(7)
}
