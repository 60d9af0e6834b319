package results

import "cmp"

// Match pairs each old benchmark with the new one that has its name and package. Two that
// are then left over pair if they alone have one name: it has moved. The rest of its package
// is then looked for in the same place. Any other benchmark is paired with nil.
func Match[B any](old, new []*B, identify func(*B) (name, pkg string)) (pairs [][2]*B) {
	partners := map[*B]*B{}
	// pairBy pairs those that alone have one name and one place, which it derives from their package.
	pairBy := func(place func(pkg string) string) {
		unpaired := map[[2]string][2][]*B{}
		for side, benchmarks := range [2][]*B{old, new} {
			for _, b := range benchmarks {
				name, pkg := identify(b)
				key := [2]string{name, place(pkg)}
				group := unpaired[key]
				if partners[b] == nil {
					group[side] = append(group[side], b)
				}
				unpaired[key] = group
			}
		}
		for _, group := range unpaired {
			if len(group[0]) == 1 && len(group[1]) == 1 {
				partners[group[0][0]] = group[1][0]
				partners[group[1][0]] = group[0][0]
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
		pairs = append(pairs, [2]*B{b, partners[b]})
	}
	for _, b := range new {
		if partners[b] == nil {
			pairs = append(pairs, [2]*B{nil, b})
		}
	}
	return pairs
}
