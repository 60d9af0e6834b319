// Package stats holds the few statistics that x/perf does not, built on the statistics that it has.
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
	meanX, meanY := math.Log(moremath.GeoMean(x)), math.Log(moremath.GeoMean(y))
	var covariance, variance float64
	for i := range x {
		dx := math.Log(x[i]) - meanX
		covariance, variance = covariance+dx*(math.Log(y[i])-meanY), variance+dx*dx
	}
	return covariance / variance
}

// PValue is that of a two-sided Mann-Whitney U test.
func PValue(a, b []float64) float64 {
	// With ties, x/perf is right only if the sample with the smaller U comes first.
	sorted, twiceU := slices.Sorted(slices.Values(b)), 0.0
	for _, v := range a {
		below, _ := slices.BinarySearch(sorted, v)
		twiceU += float64(below + sort.Search(len(sorted), func(i int) bool { return sorted[i] > v }))
	}
	if twiceU > float64(len(a))*float64(len(b)) {
		a, b = b, a
	}
	sample := func(values []float64) *benchmath.Sample {
		return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
	}
	return min(max(benchmath.AssumeNothing.Compare(sample(a), sample(b)).P, math.SmallestNonzeroFloat64), 1)
}

// MinP is the p-value for samples of these sizes that do not overlap at all.
func MinP(n, m int) float64 {
	rising := make([]float64, n+m)
	for i := range rising {
		rising[i] = float64(i)
	}
	return PValue(rising[:n], rising[n:])
}
