package stats

import (
	"cmp"
	"math"
	"slices"

	moremath "github.com/aclements/go-moremath/stats"
)

// MinRounds is the fewest that give an interval.
const MinRounds = 6

// A Ratio is the typical ratio of paired samples, with its interval.
type Ratio struct {
	Estimate, Low, High float64
	Pairs               int // rounds of solvers, or layouts of old and new
	// Bias is a difference, as a fraction, that the pairing may not have cancelled.
	Bias float64

	scatter, alpha float64
}

// PairedRatio compares a[i] with b[i], round by round. The chance that any of
// so many comparisons' intervals misses its true ratio is at most Alpha.
//
// The estimate is the mean of the log ratios without the highest and the lowest
// tenth, so that a spoilt round does no harm. The interval is Tukey and
// McLaughlin's for such a mean: Student's, with the dropped values moved in to
// the nearest that are kept.
func PairedRatio(a, b []float64, comparisons int) Ratio {
	logs := LogRatios(a, b)
	if len(logs) == 0 {
		return Ratio{Estimate: math.NaN()}
	}
	slices.Sort(logs)
	n := len(logs)
	kept := logs[trimmed(n) : n-trimmed(n)]
	mean := moremath.Mean(kept)
	for i := range logs {
		logs[i] = min(max(logs[i], kept[0]), kept[len(kept)-1])
	}
	// That interval is a little too narrow far out in the tails, which halving alpha makes up for.
	r := Ratio{Estimate: math.Exp(mean), High: math.Inf(1), Pairs: n, alpha: Alpha / 2 / float64(max(comparisons, 1))}
	if r.HasInterval() {
		r.scatter = moremath.StdDev(logs) * math.Sqrt(float64(n*(n-1))/float64(len(kept))/float64(len(kept)-1))
		r.Low, r.High = math.Exp(mean-r.margin(n)), math.Exp(mean+r.margin(n))
	}
	return r
}

// PairedMeans returns the geometric means of a and b over the pairs that PairedRatio keeps. Their ratio is its estimate.
func PairedMeans(a, b []float64) (meanA, meanB float64) {
	logs, order := LogRatios(a, b), make([]int, len(a))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(logs[i], logs[j]) })
	// Taken relative to one value, the mean of equal values is exact.
	mean := func(values []float64) float64 {
		var kept []float64
		for _, i := range order[trimmed(len(order)) : len(order)-trimmed(len(order))] {
			kept = append(kept, values[i]/values[0])
		}
		return values[0] * moremath.GeoMean(kept)
	}
	return mean(a), mean(b)
}

func trimmed(rounds int) int { return rounds / 10 }

// margin returns half the interval's width, in logs, after some number of rounds.
func (r Ratio) margin(rounds int) float64 {
	student := moremath.TDist{V: float64(rounds - 2*trimmed(rounds) - 1)}
	return moremath.InvCDF(student)(1-r.alpha/2) * r.scatter / math.Sqrt(float64(rounds))
}

// LogRatios returns the logarithm of a[i]/b[i] for each pair.
func LogRatios(a, b []float64) []float64 {
	logs := make([]float64, min(len(a), len(b)))
	for i := range logs {
		logs[i] = math.Log(a[i] / b[i])
	}
	return logs
}

// HasInterval reports whether there were enough rounds for Low and High to mean anything.
func (r Ratio) HasInterval() bool { return r.Pairs >= MinRounds }

// Significant reports whether the rounds show a difference.
func (r Ratio) Significant() bool {
	return (r.Low > 1 || r.High < 1) && r.HasInterval() && math.Abs(math.Log(r.Estimate)) > math.Log1p(r.Bias)
}

// Spans reports whether the interval reaches both below a ratio and above it.
func (r Ratio) Spans(ratio float64) bool { return r.Low < ratio && ratio < r.High }

// Margin returns the fraction by which the interval reaches above the estimate.
func (r Ratio) Margin() float64 { return r.High/r.Estimate - 1 }

// RoundsToResolve returns about how many rounds like these would narrow the
// interval to a given fraction on each side.
func (r Ratio) RoundsToResolve(fraction float64) int {
	rounds := max(r.Pairs, MinRounds)
	for rounds < 1e6 && r.margin(rounds) > math.Log1p(fraction) {
		rounds += 1 + rounds/10
	}
	return rounds
}
