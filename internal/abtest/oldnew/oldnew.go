// Package oldnew holds things of which a comparison has two: one for the old side, and one for the new.
//
// Every stage of package abtest hands the next a [Pair]: of source trees, of test binaries, of
// samples. [Match] finds which of the old side's benchmarks is which of the new side's.
package oldnew

// A Pair has a value for each side of a comparison.
type Pair[T any] struct{ Old, New T }

// Both returns the old value and then the new.
func (p Pair[T]) Both() []T { return []T{p.Old, p.New} }

// Map applies a function to both values of a pair.
func Map[T, U any](p Pair[T], f func(T) U) Pair[U] { return Pair[U]{f(p.Old), f(p.New)} }

// Present returns the values of a pair that are not nil.
func Present[T any](p Pair[*T]) (values []*T) {
	for _, value := range p.Both() {
		if value != nil {
			values = append(values, value)
		}
	}
	return values
}
