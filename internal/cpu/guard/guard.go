// Package guard gives the kernels' tests memory that faults when it is overrun.
package guard

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/bfslab/bfslab/internal/cpu"
)

// BothWays runs test on the vector bodies, if there are any, and on their twins.
func BothWays(t *testing.T, test func(*testing.T, *rand.Rand)) {
	run := func() { t.Run(cpu.Name(), func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 1))) }) }
	if cpu.Vectorised() {
		run()
	}
	defer cpu.UsePortable()()
	run()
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
