package kernel

import "math/bits"

// A split word has a row's even columns in its low half, and its odd ones in its
// high half, so that each half has one colour:
//
//	column   63 61 ... 3 1   62 60 ... 2 0
//
// The first and the last column are where a plain word has them.

// Split turns a plain word into a split one.
func Split(word uint64) uint64 {
	for i, mask := range &swaps {
		differ := (word>>(1<<i) ^ word) & mask
		word ^= differ | differ<<(1<<i)
	}
	return word
}

// swaps has the bits that change places with those 1, 2, 4, 8 and 16 above them.
var swaps = [5]uint64{0x2222222222222222, 0x0c0c0c0c0c0c0c0c, 0x00f000f000f000f0, 0x0000ff000000ff00, 0x00000000ffff0000}

// Beside returns the cells to the left and right of those of a split word.
func Beside(word uint64) uint64 {
	return bits.RotateLeft64(word, 32) | uint64(uint32(word>>32)<<1) | uint64(uint32(word)>>1)<<32
}
