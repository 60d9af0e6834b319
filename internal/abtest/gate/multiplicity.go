package gate

import (
	"cmp"
	"math"
	"slices"

	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// This file finds the units that repeat another unit or hardly vary, and so add no comparison. Counting
// them in the Bonferroni correction would weaken the test of every other row.

// canMove reports whether any way of dealing the samples out to the two sides
// would move the median by more than allowed.
func canMove(old, new []float64, allowed func(from, to float64) bool) bool {
	both := slices.Sorted(slices.Values(slices.Concat(old, new)))
	mayRise := !allowed(stats.Median(both[:len(old)]), stats.Median(both[len(old):]))
	mayFall := !allowed(stats.Median(both[len(new):]), stats.Median(both[:len(new)]))
	return mayRise || mayFall
}

// sameRanking reports whether b orders its samples as a does, or in reverse, as
// ns/cell and MB/s do beside ns/op. A U test on b is then no second chance of a
// false alarm.
func sameRanking(a, b []float64) bool {
	if len(a) != len(b) {
		return false
	}
	descending := func(x, y float64) int { return cmp.Compare(y, x) }
	agree := ordersAgree(a, b, cmp.Compare) || ordersAgree(a, b, descending)
	// A few ties come from rounding, but a unit that is mostly ties ranks nothing.
	untied := 1 - min(tiedShare(a), tiedShare(b))
	tieAlike := 5*math.Abs(tiedShare(a)-tiedShare(b)) < untied
	return agree && tieAlike
}

// ordersAgree reports whether b is in order once the samples are sorted by a. Ties in a may fall either way.
func ordersAgree(a, b []float64, orderOfB func(x, y float64) int) bool {
	samples := make([]int, len(a))
	for i := range samples {
		samples[i] = i
	}
	byB := func(i, j int) int { return orderOfB(b[i], b[j]) }
	slices.SortFunc(samples, func(i, j int) int { return cmp.Or(cmp.Compare(a[i], a[j]), byB(i, j)) })
	return slices.IsSortedFunc(samples, byB)
}

// tiedShare returns the share of all pairs of values that are equal.
func tiedShare(values []float64) float64 {
	tied := 0
	earlier := map[float64]int{}
	for _, v := range values {
		tied += earlier[v]
		earlier[v]++
	}
	return 2 * float64(tied) / float64(len(values)) / float64(len(values)-1)
}
