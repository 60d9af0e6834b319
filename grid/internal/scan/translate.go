package scan

import "github.com/bfslab/bfslab/internal/cpu"

// An Alphabet is a set of ASCII symbols, each with the byte it translates to.
// The zero value is empty.
type Alphabet struct {
	// The vector body looks bytes up by their nibbles. Byte b is a symbol
	// where bit b>>4 of member[b&15] is set, and becomes b + delta[b&15].
	member, delta [16]byte
	to            [256]byte // 0 for no symbol
}

// Add makes from a symbol that translates to to. Symbols that share a low
// nibble must be moved by the same amount; Add panics otherwise.
func (a *Alphabet) Add(from, to byte) {
	low := from & 15
	if from >= 0x80 || to == 0 || a.member[low] != 0 && a.delta[low] != to-from {
		panic("scan: symbol does not fit the nibble tables")
	}
	a.member[low] |= 1 << (from >> 4)
	a.delta[low] = to - from
	a.to[from] = to
}

// Translate writes the translation of src to dst, and reports whether every
// byte was a symbol. If not, dst holds rubbish. len(dst) >= len(src), and the
// two do not overlap.
func (a *Alphabet) Translate(dst, src []byte) bool {
	dst = dst[:len(src)]
	if cpu.Vectorised() && len(src) >= 32 {
		return translateVector(&dst[0], &src[0], len(src), a)
	}
	for i, b := range src {
		to := a.to[b]
		if to == 0 {
			return false
		}
		dst[i] = to
	}
	return true
}
