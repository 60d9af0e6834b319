package gen

import (
	"hash/fnv"
	"math/bits"
)

// random is SplitMix64. It is ours, and uses integers only, because a seed must
// give the same grid on every platform and in every Go release.
type random struct{ state uint64 }

func newRandom(name string, seed uint64, index int) *random {
	h := fnv.New64a()
	h.Write([]byte(name))
	r := &random{h.Sum64() ^ seed}
	r.state = r.next() + uint64(index)
	r.state = r.next()
	return r
}

func (r *random) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number from 0 to n-1.
func (r *random) below(n int) int {
	high, _ := bits.Mul64(r.next(), uint64(n))
	return int(high)
}

func (r *random) chance(percent int) bool { return r.below(100) < percent }

func (r *random) pick(cells []int32) int32 { return cells[r.below(len(cells))] }
