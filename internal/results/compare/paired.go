package compare

import (
	"fmt"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// A Pairing is what a Row has when its times were taken in pairs.
type Pairing struct {
	stats.Ratio              // of the new time to the old
	Bytes, Allocs [2]float64 // the medians for an op, old and new
}

// Paired compares times whose i-th samples, old and new, were taken together. The
// threshold is in percent. Each time that a row may be judged is one more chance of a
// false alarm, so every one of so many checkpoints counts as a comparison.
func Paired(old, new *results.File, threshold float64, checkpoints int) *Outcome {
	o := newOutcome(threshold)
	pairs := o.match(old, new)
	o.Comparisons = len(pairs) * checkpoints
	for _, p := range pairs {
		before, after := p.old.Samples[results.Time], p.new.Samples[results.Time]
		medians := func(unit string) [2]float64 {
			return [2]float64{stats.Median(p.old.Samples[unit]), stats.Median(p.new.Samples[unit])}
		}
		ratio := stats.PairedRatio(after, before, o.Comparisons)
		row := newRow(p.old.Label(), results.Time, before, after)
		row.Pairing, row.better = &Pairing{ratio, medians(results.Bytes), medians(results.Allocs)}, -1
		change := 100 * (ratio.Estimate - 1)
		row.Change = &change
		switch {
		case ratio.Significant() && change > threshold:
			row.Verdict = Worse
			o.Regressions++
		case ratio.Significant() && change < -threshold:
			row.Verdict = Better
		case 1-threshold/100 <= ratio.Low && ratio.High <= 1+threshold/100:
			row.Verdict = Same
		default:
			row.Verdict = Undecided
			o.checkUndecided(&row)
			o.warn(fmt.Sprintf("cannot tell whether %s changed by more than %g%%: after %d layouts it lies from %+.1f%% to %+.1f%%",
				row.Name, threshold, ratio.Rounds, 100*(ratio.Low-1), 100*(ratio.High-1)))
		}
		o.Rows = append(o.Rows, row)
	}
	return o
}
