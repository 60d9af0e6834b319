//go:build (amd64 || arm64) && !purego

package scan

// Each architecture has these in its own assembly files.

//go:noescape
func othersVector(dst *int32, src *byte, n int, known *[16]byte) int

//go:noescape
func translateVector(dst, src *byte, n int, alphabet *Alphabet) bool
