package counts

import (
	"math"

	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// This file is the stopping rule: it says which pairs are counted again, and for how many ops.

// needsFirstCount reports whether a pair lacks a sample, and can get one.
func needsFirstCount(pair Sides) bool { return isUnfinished(pair) && refusalOf(pair) == "" }

// needsAnotherCount reports whether a counted pair needs one more sample on each side.
func needsAnotherCount(pair Sides, threshold float64) bool {
	hasBothSides := pair.Old != nil && pair.New != nil
	isCounted := !isUnfinished(pair) && refusalOf(pair) == ""
	return hasBothSides && isCounted && areTooFew(pair.Old.instructions(), pair.New.instructions(), threshold)
}

// areTooFew is given each side's instructions so far, and the threshold in percent.
// Six samples of equal code all lie above six others once in 924 times.
func areTooFew(old, new []float64, threshold float64) bool {
	const (
		fewest   = 3
		most     = 6
		farApart = 5 // times what either side varies by
	)
	if len(new) == 1 {
		return math.Abs(new[0]-old[0]) > old[0]*threshold/100
	}
	if len(new) < fewest {
		return true
	}
	change := math.Abs(stats.Median(new) - stats.Median(old))
	isPlain := change > farApart*max(stats.Range(old), stats.Range(new))
	return len(new) < most && !isPlain
}

// lengthen gives both sides more ops, and drops their samples, if either side wants far more.
func lengthen(sides []*Subject) {
	wanted := 0
	allowed := math.MaxInt
	for _, s := range sides {
		wanted = max(wanted, s.wantedOps)
		allowed = min(allowed, s.maxOps)
	}
	ops := min(wanted, allowed)
	if ops <= sides[0].Ops.To {
		return
	}
	for _, s := range sides {
		s.Ops = Span{ops, 2 * ops}
		s.samples = nil
	}
}
