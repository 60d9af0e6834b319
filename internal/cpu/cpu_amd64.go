//go:build !purego

package cpu

import "golang.org/x/sys/cpu"

// Built is the fastest set that this build has.
const Built = Wide

const vectorName = "avx2"

// detect asks for just the features that the bodies use. GODEBUG=cpu.avx512f=off and the like turn one off.
func detect() Set {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasPOPCNT:
		return Portable
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512BW:
		return Vector
	}
	return Wide
}
