// Package cpu says which kernels are on. Each kernel has a vector body in a
// file for each architecture, and a portable twin that computes the same thing.
// The twin runs on other CPUs and under the purego tag, and is the one to read first.
package cpu

var vectorised = hasVectors()

// Vectorised reports whether the vector bodies are in use.
func Vectorised() bool { return vectorised }

// Name is the instruction set's, or "portable", for result files.
func Name() string {
	if vectorised {
		return instructionSet
	}
	return "portable"
}

// UsePortable switches to the portable twins until restore is called.
// It is for tests, and no kernel may be running meanwhile.
func UsePortable() (restore func()) {
	was := vectorised
	vectorised = false
	return func() { vectorised = was }
}
