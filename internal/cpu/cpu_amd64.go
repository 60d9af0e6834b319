//go:build !purego

package cpu

import "golang.org/x/sys/cpu"

const instructionSet = "avx2"

func hasVectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT }
