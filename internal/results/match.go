package results

// Match pairs each old benchmark with the new one that has its name and package. Two that
// are then left over pair if they alone have one name: their package has moved. Any other
// benchmark is paired with nil.
func Match[B any](old, new []*B, identify func(*B) (name, pkg string)) (pairs [][2]*B) {
	partners := map[*B]*B{}
	for _, byPackage := range []bool{true, false} {
		unpaired := map[[2]string][2][]*B{}
		for side, benchmarks := range [2][]*B{old, new} {
			for _, b := range benchmarks {
				name, pkg := identify(b)
				if !byPackage {
					pkg = ""
				}
				group := unpaired[[2]string{name, pkg}]
				if partners[b] == nil {
					group[side] = append(group[side], b)
				}
				unpaired[[2]string{name, pkg}] = group
			}
		}
		for _, group := range unpaired {
			if len(group[0]) == 1 && len(group[1]) == 1 {
				partners[group[0][0]] = group[1][0]
				partners[group[1][0]] = group[0][0]
			}
		}
	}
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
