package gate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// Counts compares counts. Only more instructions are a regression: misses move with the layout, and
// branches can be traded for other work. A change is real only if the two sides' samples do not overlap.
func Counts(old, new *benchfile.File, threshold float64) *Outcome {
	o := newOutcome(OfCounts, threshold)
	for _, p := range o.match(old, new) {
		isInstructions := func(unit string) bool {
			return strings.HasPrefix(unit, benchfile.Instructions+"/") && p.New.Samples[unit] != nil
		}
		if !slices.ContainsFunc(p.Old.Units, isInstructions) {
			o.Refuse(fmt.Sprintf("the instructions of %s could not be counted: the CPU's counter was off for a time, "+
				"or a longer run counted fewer than a shorter one", p.Old.Label()))
		}
		for _, unit := range p.Old.Units {
			before, after := p.Old.Samples[unit], p.New.Samples[unit]
			if after == nil {
				continue
			}
			row := newRow(p.Old.Label(), unit, before, after)
			row.isExact, row.better, row.skipDecide = true, -1, !isInstructions(unit)
			if !isInstructions(unit) {
				row.Verdict = NotJudged
			} else if gap(before, after) <= 0 && !o.allows(&row, row.Old, row.New) {
				row.Verdict, row.skipDecide = Undecided, true
				if row.worseBy() > largeChange || row.New > row.Old && row.P <= stats.Alpha {
					o.Refuse(row.Name + " looks worse, and its counts vary too much to be sure; bfslab versus can time it")
				}
				o.Warn(fmt.Sprintf("cannot tell whether %s changed: its instructions differ by %.1f%% between runs of one side, "+
					"as they do where a map's seed matters", row.Name, 100*max(spread(before), spread(after))/row.Old))
			}
			o.Rows = append(o.Rows, row)
		}
	}
	o.decide()
	return o
}

// NeedsAnotherCount reports whether Counts needs one more sample of instructions on each side.
// Six samples of equal code all lie above six others once in 924 times.
func NeedsAnotherCount(old, new []float64, threshold float64) bool {
	const fewest, most, farApart = 3, 6, 5
	if len(new) == 1 {
		return math.Abs(new[0]-old[0]) > old[0]*threshold/100
	}
	isPlain := math.Abs(stats.Median(new)-stats.Median(old)) > farApart*max(spread(old), spread(new))
	return len(new) < fewest || len(new) < most && !isPlain
}

// gap returns how far one set of samples lies above the other. It is negative if they overlap.
func gap(a, b []float64) float64 {
	return max(slices.Min(a)-slices.Max(b), slices.Min(b)-slices.Max(a))
}

func spread(samples []float64) float64 { return slices.Max(samples) - slices.Min(samples) }
