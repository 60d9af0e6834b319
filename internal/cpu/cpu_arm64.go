//go:build !purego

package cpu

// Built is the fastest set that this build has.
const Built = Vector

const vectorName = "neon"

// Go needs NEON on every arm64.
func detect() Set { return Vector }
