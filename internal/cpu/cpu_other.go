//go:build !amd64 || purego

package cpu

const instructionSet = ""

func hasVectors() bool { return false }
