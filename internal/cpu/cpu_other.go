//go:build !(amd64 || arm64) || purego

package cpu

const instructionSet = ""

func hasVectors() bool { return false }
