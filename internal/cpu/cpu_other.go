//go:build !(amd64 || arm64) || purego

package cpu

// Built is the fastest set that this build has.
const Built = Portable

const vectorName = ""

func detect() Set { return Portable }
