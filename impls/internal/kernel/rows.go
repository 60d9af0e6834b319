package kernel

import (
	"encoding/binary"
	"math/bits"

	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/cpu/swar"
)

// The shape of a Tile.
const (
	TileRows = 32
	TileCols = 64
)

// A Tile has a word for each row, in which column x is bit x.
type Tile [TileRows]uint64

// What a tile of Doors holds beside floor and wall. Bit i below these is the door 'A'+i.
const (
	prizeKind = 1 << 5
	doorKinds = 1<<5 - 1
)

// PackDoors packs some rows of the text of a Doors grid. Row y is the TileCols
// bytes from text[y*stride] on. It sets floor to the cells that can be walked on,
// given that the doors 'A'+i for each bit i of opened are open, and letters to the
// keys, treasures and locked doors. The words are plain or split, and the start
// counts as a door C. It returns a bit for each letter whose locked doors it may
// have seen, and whether it saw a prize. As many bytes as it reads, from
// text[ahead] on, may be fetched for later.
func PackDoors(floor, letters []uint64, text []byte, stride, ahead int, opened uint8, split bool) (locked uint8, hasPrizes bool) {
	letters = letters[:len(floor)]
	_ = text[(len(floor)-1)*stride+TileCols-1]
	if cpu.Vectorised() {
		kinds := packDoorsVector(&floor[0], &letters[0], len(floor), &text[0], stride, ahead, &doorsTables[opened&doorKinds], split)
		return kinds & doorKinds &^ opened, kinds&prizeKind != 0
	}
	var found struct{ locked, prizes uint64 }
	for y := range floor {
		row := (*[TileCols]byte)(text[y*stride:])
		a, b, c, d := eight(row[0:]), eight(row[8:]), eight(row[16:]), eight(row[24:])
		left, plain := small(a)|small(b)<<8|small(c)<<16|small(d)<<24, a&b&c&d
		a, b, c, d = eight(row[32:]), eight(row[40:]), eight(row[48:]), eight(row[56:])
		floor[y], letters[y] = left|small(a)<<32|small(b)<<40|small(c)<<48|small(d)<<56, 0
		if ^(plain&a&b&c&d)&plainBit != 0 {
			addLetters(&floor[y], &letters[y], row, opened)
			found.locked, found.prizes = found.locked|letters[y]&^floor[y], found.prizes|letters[y]&floor[y]
		}
		if split {
			floor[y], letters[y] = Split(floor[y]), Split(letters[y])
		}
	}
	return uint8(nonZero(found.locked)) * doorKinds &^ opened, found.prizes != 0
}

// The symbols differ in a few bits:
//
//	.    0010 1110      a-e  0110 0001 to 0110 0101
//	X    0101 1000      A-E  0100 0001 to 0100 0101
//	                    G    0100 0111
const plainBit = swar.LowBits << 3

func eight(p []byte) uint64 { return binary.LittleEndian.Uint64(p) }

// small returns a bit for each byte that is floor or a key.
func small(word uint64) uint64 { return word & (swar.LowBits << 5) * (0x0102040810204080 >> 5) >> 56 }

// addLetters completes a row that has letters.
func addLetters(floor, letters *uint64, row *[TileCols]byte, opened uint8) {
	at := func(i int) uint64 { return eight(row[8*i:]) & plainBit >> 3 << i }
	// Bit 8j+i of found is column 8i+j. A few letters are quickest one by one.
	found := ^(at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7))
	for range 3 {
		bit := bits.TrailingZeros64(found)
		x := (bit<<3 | bit>>3) & 63
		entry := uint64(doorsTables[opened&doorKinds][min(row[x], 0x5f)&15])
		*floor, *letters = *floor|entry>>7<<x, *letters|entry>>6&1<<x
		if found &= found - 1; found == 0 {
			return
		}
	}
	for x := 0; x < TileCols; x += 8 {
		word := eight(row[x:])
		all := ^word >> 3 & swar.LowBits
		if all == 0 {
			continue
		}
		prizes := all & (word>>5 | word&(word>>1)&(word>>2))
		locked := all &^ prizes &^ doorsOf(word, opened)
		*floor |= uint64(swar.GatherBytes(all&^locked)) << x
		*letters |= uint64(swar.GatherBytes(prizes|locked)) << x
	}
}

// doorsOf returns 1 in each byte of a word whose low three bits are those of a door
// 'A'+i, for a bit i of letters.
func doorsOf(word uint64, letters uint8) (doors uint64) {
	word &= 7 * swar.LowBits
	for ; letters != 0; letters &= letters - 1 {
		doors |= 8*swar.LowBits - (word ^ uint64(bits.TrailingZeros8(letters)+1)*swar.LowBits)
	}
	return doors >> 3 & swar.LowBits
}

// doorsTables has, for each set of open doors, a table of the symbols. A symbol
// is looked up by its low four bits, once the keys have been lowered to 0x5f.
// An entry is its kind, with a bit for each of the two results.
var doorsTables = func() (tables [doorKinds + 1][16]byte) {
	const floor, letter = 0x80, 0x40
	for opened := range tables {
		t := &tables[opened]
		t['.'&15], t['G'&15], t[0x5f&15] = floor, floor|letter|prizeKind, floor|letter|prizeKind
		for door := range 5 {
			t[1+door] = byte(letter<<(opened>>door&1) | 1<<door)
		}
	}
	return tables
}()
