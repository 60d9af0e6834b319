// Package buffer has the memory that solvers keep from one grid to the next, beside their queues:
// slices of any kind, and the doors that wait for their keys.
package buffer

// Resize returns a slice of length n, in the memory of s where it fits.
// The contents are whatever was there.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
