package oldnew

import "cmp"

// Match pairs each old benchmark with the new one that has its name and package. Two that
// are then left over pair if they alone have one name: it has moved. The rest of its package
// is then looked for in the same place. Any other benchmark is paired with nil.
func Match[B any](old, new []*B, identify func(*B) (name, pkg string)) (pairs []Pair[*B]) {
	m := matcher[B]{old: old, new: new, identify: identify, partners: map[*B]*B{}}
	m.pairBy(func(pkg string) string { return pkg })
	m.pairBy(func(string) string { return "" })
	movedTo := m.moves()
	m.pairBy(func(pkg string) string { return cmp.Or(movedTo[pkg], pkg) })

	for _, b := range old {
		pairs = append(pairs, Pair[*B]{Old: b, New: m.partners[b]})
	}
	for _, b := range new {
		if m.partners[b] == nil {
			pairs = append(pairs, Pair[*B]{New: b})
		}
	}
	return pairs
}

type matcher[B any] struct {
	old, new []*B
	identify func(*B) (name, pkg string)
	partners map[*B]*B // in both directions
}

type nameAndPlace struct{ name, place string }

// pairBy pairs the benchmarks that are alone in having a name and a place, which it derives from their package.
func (m matcher[B]) pairBy(place func(pkg string) string) {
	newGroups := m.unpaired(m.new, place)
	for key, oldGroup := range m.unpaired(m.old, place) {
		newGroup := newGroups[key]
		if len(oldGroup) == 1 && len(newGroup) == 1 {
			m.partners[oldGroup[0]] = newGroup[0]
			m.partners[newGroup[0]] = oldGroup[0]
		}
	}
}

func (m matcher[B]) unpaired(benchmarks []*B, place func(pkg string) string) map[nameAndPlace][]*B {
	groups := map[nameAndPlace][]*B{}
	for _, b := range benchmarks {
		if m.partners[b] == nil {
			name, pkg := m.identify(b)
			key := nameAndPlace{name, place(pkg)}
			groups[key] = append(groups[key], b)
		}
	}
	return groups
}

// moves returns the new package of each old package that has a benchmark paired.
func (m matcher[B]) moves() map[string]string {
	movedTo := map[string]string{}
	for _, b := range m.old {
		if m.partners[b] != nil {
			_, from := m.identify(b)
			_, to := m.identify(m.partners[b])
			movedTo[from] = to
		}
	}
	return movedTo
}
