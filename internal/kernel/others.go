package kernel

import "math/bits"

// Others writes to dst, in order, the index of every byte of src that is
// neither a nor b, and returns how many there are. len(dst) >= len(src).
func Others(dst []int32, src []byte, a, b byte) int {
	dst = dst[:len(src)]
	n, done := 0, 0
	if useAVX2 && len(src) >= 64 {
		done = len(src) &^ 63
		n = othersAVX2(&dst[0], &src[0], done, a, b)
	}
	for ; done+8 <= len(src); done += 8 {
		for m := differs(src[done:], a) & differs(src[done:], b); m != 0; m &= m - 1 {
			dst[n] = int32(done + bits.TrailingZeros64(m)/8)
			n++
		}
	}
	for ; done < len(src); done++ {
		if src[done] != a && src[done] != b {
			dst[n] = int32(done)
			n++
		}
	}
	return n
}

// OthersBatch is a length of src for Others that keeps dst in the first-level cache.
const OthersBatch = 2048
