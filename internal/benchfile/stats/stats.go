// Package stats holds the few statistics that x/perf does not, built on the statistics that it has.
//
// Samples come in two kinds. Those from two separate runs are independent, and [PValue] tests
// them as benchstat does, with a Mann-Whitney U test. Those from solvers or builds that took
// turns are paired: whatever slowed the machine in one round slowed both, so the ratio within
// a round is far steadier than either time. [PairedRatio] is for those. It works on logarithms,
// so that twice as fast and twice as slow weigh the same, and takes a trimmed mean, so that one
// round spoilt by another program does no harm.
//
// A table has many comparisons, and at 5% each, some would be false alarms. So every test
// and interval gets a [Bonferroni] correction, which keeps the risk for the whole table at 5%.
//
// No function here reorders its arguments, which would destroy the pairing of rounds.
package stats

import (
	"math"
	"slices"
	"sort"

	moremath "github.com/aclements/go-moremath/stats"
	"golang.org/x/perf/benchmath"
)

// Alpha is the chance of a false finding that a whole table may run.
const Alpha = 0.05

// Bonferroni returns the significance level for each of so many comparisons.
func Bonferroni(comparisons int) float64 { return Alpha / float64(max(comparisons, 1)) }

// Range returns the highest of some values less the lowest.
func Range(values []float64) float64 { return slices.Max(values) - slices.Min(values) }

// Median returns the median of values, or NaN if there are none.
func Median(values []float64) float64 {
	return moremath.Sample{Xs: values}.Quantile(0.5)
}

// NoiseFloor takes paired timings of identical work, and returns the relative
// difference that half of the pairs stay within.
func NoiseFloor(a, b []float64) float64 {
	gaps := LogRatios(a, b)
	for i := range gaps {
		gaps[i] = math.Abs(gaps[i])
	}
	return math.Expm1(Median(gaps))
}

// Exponent fits y = c·x^k by least squares on the logarithms, and returns k.
func Exponent(x, y []float64) float64 {
	meanX := math.Log(moremath.GeoMean(x))
	meanY := math.Log(moremath.GeoMean(y))
	var covariance, variance float64
	for i := range x {
		dx := math.Log(x[i]) - meanX
		covariance = covariance + dx*(math.Log(y[i])-meanY)
		variance = variance + dx*dx
	}
	return covariance / variance
}

// PValue is that of a two-sided Mann-Whitney U test.
func PValue(a, b []float64) float64 {
	// With ties, x/perf is right only if the sample with the smaller U comes first.
	if uStatistic(a, b) > float64(len(a))*float64(len(b))/2 {
		a, b = b, a
	}
	p := benchmath.AssumeNothing.Compare(newSample(a), newSample(b)).P
	return min(max(p, math.SmallestNonzeroFloat64), 1)
}

// uStatistic counts the pairs in which a's value is higher than b's. A tie counts as half.
func uStatistic(a, b []float64) (u float64) {
	sorted := slices.Sorted(slices.Values(b))
	for _, v := range a {
		below, _ := slices.BinarySearch(sorted, v)
		notAbove := sort.Search(len(sorted), func(i int) bool { return sorted[i] > v })
		u += float64(below+notAbove) / 2
	}
	return u
}

// newSample copies its values, since benchmath sorts them.
func newSample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// MinP is the p-value for samples of these sizes that do not overlap at all.
func MinP(n, m int) float64 {
	rising := make([]float64, n+m)
	for i := range rising {
		rising[i] = float64(i)
	}
	return PValue(rising[:n], rising[n:])
}
