// Package buffer reuses the solvers' memory from one grid to the next.
package buffer

// Resize returns a slice of length n, in the memory of s where it fits.
// The contents are whatever was there.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
