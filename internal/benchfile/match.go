package benchfile

import "cmp"

// A Pair has a value for each side of a comparison.
type Pair[T any] struct{ Old, New T }

// Both returns the old value and then the new.
func (p Pair[T]) Both() []T { return []T{p.Old, p.New} }

// MapPair applies a function to both values of a pair.
func MapPair[T, U any](p Pair[T], f func(T) U) Pair[U] { return Pair[U]{f(p.Old), f(p.New)} }

// Match pairs each old benchmark with the new one that has its name and package. Two that
// are then left over pair if they alone have one name: it has moved. The rest of its package
// is then looked for in the same place. Any other benchmark is paired with nil.
func Match[B any](old, new []*B, identify func(*B) (name, pkg string)) (pairs []Pair[*B]) {
	partners := map[*B]*B{}
	// pairBy pairs the benchmarks that are alone in having a name and a place, which it derives from their package.
	pairBy := func(place func(pkg string) string) {
		type key struct{ name, place string }
		unpaired := func(benchmarks []*B) map[key][]*B {
			groups := map[key][]*B{}
			for _, b := range benchmarks {
				if partners[b] == nil {
					name, pkg := identify(b)
					groups[key{name, place(pkg)}] = append(groups[key{name, place(pkg)}], b)
				}
			}
			return groups
		}
		newGroups := unpaired(new)
		for key, oldGroup := range unpaired(old) {
			if newGroup := newGroups[key]; len(oldGroup) == 1 && len(newGroup) == 1 {
				partners[oldGroup[0]] = newGroup[0]
				partners[newGroup[0]] = oldGroup[0]
			}
		}
	}
	pairBy(func(pkg string) string { return pkg })
	pairBy(func(string) string { return "" })
	movedTo := map[string]string{}
	for _, b := range old {
		if partners[b] != nil {
			_, from := identify(b)
			_, movedTo[from] = identify(partners[b])
		}
	}
	pairBy(func(pkg string) string { return cmp.Or(movedTo[pkg], pkg) })

	for _, b := range old {
		pairs = append(pairs, Pair[*B]{b, partners[b]})
	}
	for _, b := range new {
		if partners[b] == nil {
			pairs = append(pairs, Pair[*B]{New: b})
		}
	}
	return pairs
}
