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

	deviation float64 // of a log ratio, from the winsorized variance
	alpha     float64
}

// PairedRatio compares a[i] with b[i], round by round. The chance that any of
// so many comparisons' intervals misses its true ratio is at most Alpha.
//
// The estimate is the 10% trimmed mean of the log ratios. The interval is Tukey and
// McLaughlin's for such a mean: Student's, on the winsorized variance.
func PairedRatio(a, b []float64, comparisons int) Ratio {
	logs := LogRatios(a, b)
	if len(logs) == 0 {
		return Ratio{Estimate: math.NaN()}
	}
	slices.Sort(logs)
	mean := moremath.Mean(trim(logs))
	r := Ratio{Estimate: math.Exp(mean), High: math.Inf(1), Pairs: len(logs)}
	// That interval is a little too narrow far out in the tails, which halving alpha makes up for.
	r.alpha = Bonferroni(comparisons) / 2
	if !r.HasInterval() {
		return r
	}
	all := float64(len(logs))
	kept := float64(len(trim(logs)))
	r.deviation = moremath.StdDev(winsorize(logs)) * math.Sqrt(all*(all-1)/kept/(kept-1))
	margin := r.margin(r.Pairs)
	r.Low = math.Exp(mean - margin)
	r.High = math.Exp(mean + margin)
	return r
}

// trimCount returns how many of some values a 10% trimmed mean drops at each end.
func trimCount(values int) int { return values / 10 }

// trim returns the sorted values that a trimmed mean keeps.
func trim[T float64 | int](sorted []T) []T {
	dropped := trimCount(len(sorted))
	return sorted[dropped : len(sorted)-dropped]
}

// winsorize returns sorted values, with each that trim drops moved in to the nearest that it keeps.
func winsorize(sorted []float64) []float64 {
	kept := trim(sorted)
	winsorized := make([]float64, len(sorted))
	for i, value := range sorted {
		winsorized[i] = min(max(value, kept[0]), kept[len(kept)-1])
	}
	return winsorized
}

// PairedMeans returns the geometric means of a and b over the pairs that PairedRatio keeps. Their ratio is its estimate.
func PairedMeans(a, b []float64) (meanA, meanB float64) {
	logs := LogRatios(a, b)
	order := make([]int, len(a))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(logs[i], logs[j]) })
	return geoMeanAt(a, trim(order)), geoMeanAt(b, trim(order))
}

// geoMeanAt returns the geometric mean of the values at some indices.
func geoMeanAt(values []float64, indices []int) float64 {
	// Taken relative to one value, the mean of equal values is exact.
	var relative []float64
	for _, i := range indices {
		relative = append(relative, values[i]/values[0])
	}
	return values[0] * moremath.GeoMean(relative)
}

// margin returns half the interval's width, in logs, after some number of rounds.
func (r Ratio) margin(rounds int) float64 {
	student := moremath.TDist{V: float64(rounds - 2*trimCount(rounds) - 1)}
	return moremath.InvCDF(student)(1-r.alpha/2) * r.deviation / math.Sqrt(float64(rounds))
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
	excludesOne := r.HasInterval() && (r.Low > 1 || r.High < 1)
	exceedsBias := math.Abs(math.Log(r.Estimate)) > math.Log1p(r.Bias)
	return excludesOne && exceedsBias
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
