package gate

import (
	"cmp"
	"math"
	"slices"

	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// This file finds the units that repeat another unit or hardly vary, and so add no comparison. Counting
// them would weaken the test of every other row.

// canMove reports whether any way of dealing the samples out to the two sides
// would move the median by more than allowed.
func canMove(old, new []float64, allowed func(from, to float64) bool) bool {
	both := slices.Sorted(slices.Values(slices.Concat(old, new)))
	return !allowed(stats.Median(both[:len(old)]), stats.Median(both[len(old):])) ||
		!allowed(stats.Median(both[len(new):]), stats.Median(both[:len(new)]))
}

// sameRanking reports whether b orders its samples as a does, or in reverse, as
// ns/cell and MB/s do beside ns/op. A U test on b is then no second chance of a
// false alarm.
func sameRanking(a, b []float64) bool {
	if len(a) != len(b) {
		return false
	}
	order := make([]int, len(a))
	for i := range order {
		order[i] = i
	}
	agrees := func(direction float64) bool {
		slices.SortFunc(order, func(i, j int) int {
			return cmp.Or(cmp.Compare(a[i], a[j]), cmp.Compare(direction*b[i], direction*b[j]))
		})
		return slices.IsSortedFunc(order, func(i, j int) int { return cmp.Compare(direction*b[i], direction*b[j]) })
	}
	// A few ties come from rounding, but a unit that is mostly ties ranks nothing.
	return (agrees(1) || agrees(-1)) && 5*math.Abs(tiedShare(a)-tiedShare(b)) < 1-min(tiedShare(a), tiedShare(b))
}

// tiedShare returns the share of all pairs of values that are equal.
func tiedShare(values []float64) float64 {
	tied, earlier := 0, map[float64]int{}
	for _, v := range values {
		tied += earlier[v]
		earlier[v]++
	}
	return 2 * float64(tied) / float64(len(values)) / float64(len(values)-1)
}
