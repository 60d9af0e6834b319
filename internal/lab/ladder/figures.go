package ladder

import (
	"math"

	moremath "github.com/aclements/go-moremath/stats"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/lists"
)

// Filter returns the results on those workloads that are wanted.
func (r Selection) Filter(wanted func(Workload) bool) Selection {
	r.Workloads = lists.Filter(r.Workloads, wanted)
	return r
}

// GroupBy splits the results by a key of their workloads, in the order first seen.
func (r Selection) GroupBy(key func(Workload) string) (groups []Selection) {
	index := map[string]int{}
	for _, w := range r.Workloads {
		if _, seen := index[key(w)]; !seen {
			index[key(w)] = len(groups)
			groups = append(groups, r.On())
		}
		group := &groups[index[key(w)]]
		group.Workloads = append(group.Workloads, w)
	}
	return groups
}

// On returns the results on some workloads.
func (c *AllResults) On(workloads ...Workload) Selection { return Selection{workloads, c} }

// Samples returns a solver's samples round by round, as geometric means over the
// workloads. There are none unless the solver ran on them all.
func (r Selection) Samples(solver, unit string) (means []float64) {
	if len(r.Workloads) == 1 { // the samples may be 0, which has no logarithm
		return r.samples[key{r.Workloads[0], solver, unit}]
	}
	for round := 0; len(r.Workloads) > 0; round++ {
		var values []float64
		for _, w := range r.Workloads {
			samples := r.samples[key{w, solver, unit}]
			if round >= len(samples) {
				return means
			}
			values = append(values, samples[round])
		}
		means = append(means, moremath.GeoMean(values))
	}
	return nil
}

// Median returns a solver's median on a workload, or NaN. Over several, a time is the median
// of Samples, and a count, which may be 0, is the mean of the workloads' medians.
func (r Selection) Median(solver, unit string) float64 {
	if isTime(unit) {
		return stats.Median(r.Samples(solver, unit))
	}
	var medians []float64
	for _, w := range r.Workloads {
		medians = append(medians, stats.Median(r.On(w).Samples(solver, unit)))
	}
	return moremath.Mean(medians)
}

// GridsInAnOp returns how many grids an op solves on a generated workload, or 0 if the results do not show that.
func (r Selection) GridsInAnOp(w Workload) int {
	for _, solver := range r.On(w).SolversWith(benchfile.CellTime) {
		grids := r.On(w).Median(solver, benchfile.Time) / r.On(w).Median(solver, benchfile.CellTime) / w.Size.Cells()
		if workload.IsGenerated(w.Family) && grids > 0 {
			return int(math.Round(grids))
		}
	}
	return 0
}

// SolversWith returns the solvers that have samples in a unit on all the workloads.
func (r Selection) SolversWith(unit string) []string {
	return lists.Filter(r.Solvers, func(solver string) bool { return len(r.Samples(solver, unit)) > 0 })
}

// SpeedUp returns how many times faster solver is than base. Its interval allows
// for all that a table shows of the run that the workloads came from: each solver
// against two others, on every workload. Other files do not change it.
func (r Selection) SpeedUp(solver, base string) stats.Ratio {
	comparisons := 0
	bias := 0.0
	for _, w := range r.Workloads {
		comparisons = max(comparisons, r.comparisons[w])
		bias = max(bias, r.bias[w])
	}
	ratio := stats.PairedRatio(r.Samples(base, benchfile.Time), r.Samples(solver, benchfile.Time), comparisons)
	ratio.Bias = bias
	return ratio
}

// SpeedUpOfMedians is SpeedUp for a table that has the two median times too. Its
// estimate is their ratio, and it is significant only if the rounds agree with that.
func (r Selection) SpeedUpOfMedians(solver, base string) stats.Ratio {
	ratio := r.SpeedUp(solver, base)
	ratio.Estimate = r.Median(base, benchfile.Time) / r.Median(solver, benchfile.Time)
	ratio.Low = min(ratio.Low, ratio.Estimate)
	ratio.High = max(ratio.High, ratio.Estimate)
	return ratio
}
