//go:build !purego

package cpu

const instructionSet = "neon"

// Go needs NEON on every arm64.
func hasVectors() bool { return true }
