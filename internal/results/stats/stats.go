// Package stats holds the few statistics that x/perf does not, built on those it does.
// No function here reorders its arguments, which would destroy the pairing of rounds.
package stats

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

// Alpha is the chance of a false finding that a whole table may run.
const Alpha = 0.05

// LeastRounds is the fewest samples that give a 95% interval for a median.
const LeastRounds = 6

// sample returns values as x/perf wants them.
func sample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// Median returns the median of values, or NaN if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	return sorted[(len(sorted)-1)/2]/2 + sorted[len(sorted)/2]/2 // their sum may overflow
}

// Geomean returns the geometric mean of positive values.
func Geomean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

// A Ratio is a median of paired ratios, with its interval.
type Ratio struct {
	Median, Low, High float64
	Rounds            int
	NoiseFloor        float64 // of the run, as a fraction
}

// PairedRatio compares a[i] with b[i], round by round. The interval assumes
// nothing about the distribution. It is widened for the number of comparisons
// that are read together, up to the whole range of the rounds.
func PairedRatio(a, b []float64, comparisons int) Ratio {
	logs := logRatios(a, b)
	if len(logs) == 0 {
		return Ratio{Median: math.NaN()}
	}
	summary := benchmath.AssumeNothing.Summary(sample(logs), 1-Alpha/float64(max(comparisons, 1)))
	low, high := max(summary.Lo, slices.Min(logs)), min(summary.Hi, slices.Max(logs))
	return Ratio{Median: math.Exp(Median(logs)), Low: math.Exp(low), High: math.Exp(high), Rounds: len(logs)}
}

func logRatios(a, b []float64) []float64 {
	logs := make([]float64, min(len(a), len(b)))
	for i := range logs {
		logs[i] = math.Log(a[i] / b[i])
	}
	return logs
}

// HasInterval reports whether there were enough rounds for Low and High to mean anything.
func (r Ratio) HasInterval() bool { return r.Rounds >= LeastRounds }

// IsNone reports whether the ratio cannot be told from 1: it is inside the
// noise floor, or its interval holds 1.
func (r Ratio) IsNone() bool {
	return math.Abs(math.Log(r.Median)) <= math.Log1p(r.NoiseFloor) || r.HasInterval() && r.Low <= 1 && 1 <= r.High
}

// NoiseFloor takes paired timings of identical work, and returns the relative
// difference that half of the pairs stay within.
func NoiseFloor(a, b []float64) float64 {
	gaps := logRatios(a, b)
	for i := range gaps {
		gaps[i] = math.Abs(gaps[i])
	}
	return math.Expm1(Median(gaps))
}

// Exponent fits y = c·x^k by least squares on the logarithms, and returns k.
func Exponent(x, y []float64) float64 {
	meanX, meanY := math.Log(Geomean(x)), math.Log(Geomean(y))
	var covariance, variance float64
	for i := range x {
		dx := math.Log(x[i]) - meanX
		covariance, variance = covariance+dx*(math.Log(y[i])-meanY), variance+dx*dx
	}
	return covariance / variance
}

// PValue is that of a two-sided Mann-Whitney U test.
func PValue(a, b []float64) float64 { return benchmath.AssumeNothing.Compare(sample(a), sample(b)).P }

// LeastP is the p-value for samples of these sizes that do not overlap at all.
func LeastP(n, m int) float64 {
	rising := make([]float64, n+m)
	for i := range rising {
		rising[i] = float64(i)
	}
	return PValue(rising[:n], rising[n:])
}
