package testenv

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/bfslab/bfslab/internal/cpu"
)

// EverySet runs test with each set of kernels that the build has, the portable twins
// too. It skips a set that the CPU cannot run, and says so. A parallel subtest ends before the next set starts.
func EverySet(t *testing.T, test func(*testing.T, *rand.Rand)) {
	for set := cpu.Built; set >= cpu.Portable; set-- {
		t.Run(set.String(), func(t *testing.T) {
			if set > cpu.Best {
				t.Skipf("this CPU cannot run the %s kernels, or GODEBUG has turned them off", set)
			}
			t.Cleanup(cpu.Use(set))
			test(t, rand.New(rand.NewPCG(1, 1)))
		})
	}
}

// Placements cuts n bytes from memory at every alignment. Two of the cuts
// touch a guard page.
func Placements(memory []byte, n int) [][]byte {
	cuts := [][]byte{memory[len(memory)-n:]}
	for offset := range 32 {
		cuts = append(cuts, memory[offset:offset+n:offset+n])
	}
	return cuts
}

// Values returns n values that end at a guard page, or else start at one.
func Values[T comparable](t *testing.T, n int, atEnd bool) []T {
	memory := Pages(t, 1)
	if atEnd {
		memory = memory[len(memory)-n*int(unsafe.Sizeof(*new(T))):]
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}

// Scramble fills p with symbols at random.
func Scramble(random *rand.Rand, p []byte, symbols string) {
	for i := range p {
		p[i] = symbols[random.IntN(len(symbols))]
	}
}
