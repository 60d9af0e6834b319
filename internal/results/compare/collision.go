package compare

import (
	"slices"

	"github.com/bfslab/bfslab/internal/results"
)

// refuseSharedNames forbids a pass where a name may stand for two benchmarks, since the samples of one would
// hide a change in the other. That needs a file which has lost its pkg lines. The name is judged all the same.
func (o *Outcome) refuseSharedNames(pairs []matched) {
	byCount := func(a, b matched) int { return len(a.New.Results) - len(b.New.Results) }
	fewest := slices.MinFunc(pairs, byCount)
	for _, p := range pairs {
		packages := results.MapPair(p, func(b *results.Benchmark) int {
			return len(results.ConfigValues("pkg", &results.File{Results: b.Results}))
		})
		why := ""
		switch {
		case max(packages.Old, packages.New) > 1:
			why = "it is in several packages, which the other file does not name"
		case packages.Old+packages.New > 0:
			continue
		case len(p.Old.Results) >= 2*len(fewest.Old.Results) && len(p.New.Results) >= 2*len(fewest.New.Results):
			why = "it has twice the samples of " + fewest.New.Label()
		case hasGap(p.Old) && hasGap(p.New):
			why = "in both files its samples come in groups that lie far apart"
		default:
			continue
		}
		o.Refuse(p.New.Label() + " may stand for more than one benchmark: " + why + "; keep the pkg lines")
	}
}

// hasGap reports whether three or more of a benchmark's samples lie far above all the others, which are three or more too.
func hasGap(b *results.Benchmark) bool {
	const groupSize, farApart = 3, 1.5
	sorted := slices.Sorted(slices.Values(b.Samples[b.Units[0]]))
	for i := groupSize; i <= len(sorted)-groupSize; i++ {
		if sorted[i] > farApart*sorted[i-1] {
			return true
		}
	}
	return false
}
