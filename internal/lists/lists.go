// Package lists has three operations on slices that package slices lacks.
// Each keeps the order of the items, since tables and warnings are shown in the order first seen.
package lists

import "slices"

// Filter returns a new slice with the items that are wanted. It is nil if there are none.
func Filter[T any](items []T, isWanted func(T) bool) (kept []T) {
	for _, item := range items {
		if isWanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// AppendNew appends each item that the list does not hold yet. It suits short lists.
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Distinct returns the first of each set of equal items.
func Distinct[T comparable](items []T) []T { return AppendNew(nil, items...) }
