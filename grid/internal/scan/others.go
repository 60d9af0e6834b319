// Package scan checks and translates a grid's text, many bytes at a time.
package scan

import (
	"math/bits"

	"github.com/bfslab/bfslab/internal/cpu"
)

// Known is a set of ASCII symbols that differ in their low four bits.
type Known struct {
	byNibble [16]byte // each symbol at its low bits, and 0xff elsewhere
	common   [2]byte  // the two that the portable twin tests eight at a time
}

// NewKnown returns the set of the two symbols that most cells hold.
func NewKnown(a, b byte) Known {
	k := Known{common: [2]byte{a, b}}
	for i := range k.byNibble {
		k.byNibble[i] = 0xff
	}
	k.Add(a)
	k.Add(b)
	return k
}

// Add adds a symbol.
func (k *Known) Add(symbol byte) { k.byNibble[symbol&15] = symbol }

func (k *Known) has(b byte) bool { return b < 0x80 && k.byNibble[b&15] == b }

// Others writes to dst, in order, the index of every byte of src that is not in
// the set, and returns how many there are. len(dst) >= len(src).
func (k *Known) Others(dst []int32, src []byte) int {
	dst = dst[:len(src)]
	n, done := 0, 0
	if cpu.Vectorised() && len(src) >= 64 {
		done = len(src) &^ 63
		n = othersVector(&dst[0], &src[0], done, &k.byNibble)
	}
	for a, b := k.common[0], k.common[1]; done+8 <= len(src); done += 8 {
		for m := cpu.Differs(src[done:], a) & cpu.Differs(src[done:], b); m != 0; m &= m - 1 {
			if at := done + bits.TrailingZeros64(m)/8; !k.has(src[at]) {
				dst[n] = int32(at)
				n++
			}
		}
	}
	for ; done < len(src); done++ {
		if !k.has(src[done]) {
			dst[n] = int32(done)
			n++
		}
	}
	return n
}

// OthersBatch is a length of src for Others that keeps dst in the first-level cache.
const OthersBatch = 2048
