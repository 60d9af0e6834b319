// Package cpu is all that grid and the solvers import from internal: which set of
// kernels is in use, and some word tricks for the portable set.
//
// Each kernel has a vector body in a file for each architecture, and a portable twin that computes
// the same thing. Some also have a wide body, for AVX-512. The twin runs on other CPUs and under the
// purego tag, and is the best place to start reading. It takes eight bytes at a time in a uint64 (swar.go).
package cpu

// A Set is a set of kernels. A CPU that can run a set can run the lower sets too.
type Set int

// The sets, from the slowest to the fastest.
const (
	Portable Set = iota
	Vector       // AVX2 or NEON
	Wide         // AVX-512, and Vector for the kernels that have no wide body
)

// Best is the fastest set that this CPU can run.
var Best = detect()

var inUse = Best

// Vectorised reports whether the vector bodies are in use.
func Vectorised() bool { return inUse >= Vector }

// IsWide reports whether the wide bodies are in use. It is a constant in a build that has none.
func IsWide() bool { return Built == Wide && inUse == Wide }

// Name is the name of the set in use, for result files.
func Name() string { return inUse.String() }

func (s Set) String() string { return [...]string{"portable", vectorName, "avx512"}[s] }

// Use switches to a set, which is at most Best, until restore is called.
// It is for tests, and no kernel may be running meanwhile.
func Use(set Set) (restore func()) {
	was := inUse
	inUse = set
	return func() { inUse = was }
}
