package kernel

import "encoding/binary"

// Word tricks for the portable twins: eight bytes at a time in a uint64.

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// differs returns a word whose byte i is 0x80 where p[i] != symbol, else 0.
// Adding 0x7f to the low seven bits of a byte carries into its top bit unless
// they are all zero.
func differs(p []byte, symbol byte) uint64 {
	x := binary.LittleEndian.Uint64(p) ^ lowBits*uint64(symbol)
	return (x&^highBits + ^uint64(highBits) | x) & highBits
}

// matches returns a word whose byte i is 1 where p[i] == symbol, else 0.
func matches(p []byte, symbol byte) uint64 {
	return differs(p, symbol)>>7 ^ lowBits
}

// wordWithin returns a word whose byte i is 1 where that of x is from first to
// last, which are ASCII, else 0. Each sum carries into a byte's top bit where
// the byte has passed that bound.
func wordWithin(x uint64, first, last byte) uint64 {
	low := x &^ highBits
	return (low + lowBits*uint64(0x80-first)) &^ (low + lowBits*uint64(0x7f-last)) &^ x & highBits >> 7
}

func within(p []byte, first, last byte) uint64 {
	return wordWithin(binary.LittleEndian.Uint64(p), first, last)
}

// gatherBytes moves bit 0 of byte i to bit i. The other bits must be clear.
func gatherBytes(x uint64) uint8 { return uint8(x * 0x0102040810204080 >> 56) }
