package cpu

import "encoding/binary"

// This file has SWAR, or SIMD within a register: each function treats a uint64 as eight bytes.

// The lowest and the highest bit of every byte.
const (
	LowBits  = 0x0101010101010101
	HighBits = 0x8080808080808080
)

// Differs returns a word whose byte i is 0x80 where p[i] != symbol, else 0.
// Adding 0x7f to the low seven bits of a byte carries into its top bit unless
// they are all zero.
func Differs(p []byte, symbol byte) uint64 {
	x := binary.LittleEndian.Uint64(p) ^ LowBits*uint64(symbol)
	return (x&^HighBits + ^uint64(HighBits) | x) & HighBits
}

// Matches returns a word whose byte i is 1 where p[i] == symbol, else 0.
func Matches(p []byte, symbol byte) uint64 {
	return Differs(p, symbol)>>7 ^ LowBits
}

// WordWithin returns a word whose byte i is 1 where that of x is from first to
// last, which are ASCII, else 0. Each sum carries into a byte's top bit where
// the byte has passed that bound.
func WordWithin(x uint64, first, last byte) uint64 {
	low := x &^ HighBits
	return (low + LowBits*uint64(0x80-first)) &^ (low + LowBits*uint64(0x7f-last)) &^ x & HighBits >> 7
}

// Within is WordWithin for the first eight bytes of p.
func Within(p []byte, first, last byte) uint64 {
	return WordWithin(binary.LittleEndian.Uint64(p), first, last)
}

// GatherBytes moves bit 0 of byte i to bit i. The other bits must be clear.
func GatherBytes(x uint64) uint8 { return uint8(x * 0x0102040810204080 >> 56) }
