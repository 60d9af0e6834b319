package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// A Pairing is what a Row has when its times were taken in pairs.
type Pairing struct {
	stats.Ratio              // of the new time to the old
	Bytes, Allocs [2]float64 // the medians for an op, old and new
	Package       string
	Others        []Row // for its other units, which are judged as Files does
}

// Paired compares times whose i-th samples, old and new, were taken together. The
// threshold is in percent. Each time that a row may be judged is one more chance of a
// false alarm, so every one of so many checkpoints counts as a comparison.
func Paired(old, new *results.File, threshold float64, checkpoints int) *Outcome {
	o := newOutcome(threshold)
	pairs := o.match(old, new)
	o.Comparisons = len(pairs) * checkpoints
	others, ends := newOutcome(threshold), []int{0}
	for _, p := range pairs {
		others.addOtherUnits(p, old, new)
		ends = append(ends, len(others.Rows))
	}
	others.Comparisons *= checkpoints
	others.decide()
	o.Regressions, o.Unjudged, o.Warnings = others.Regressions, others.Unjudged, append(o.Warnings, others.Warnings...)
	for i, p := range pairs {
		before, after := p.old.Samples[results.Time], p.new.Samples[results.Time]
		medians := func(unit string) [2]float64 {
			return [2]float64{stats.Median(p.old.Samples[unit]), stats.Median(p.new.Samples[unit])}
		}
		ratio := stats.PairedRatio(after, before, o.Comparisons)
		row := newRow(p.old.Label(), results.Time, before, after)
		row.better = -1
		row.Pairing = &Pairing{ratio, medians(results.Bytes), medians(results.Allocs), p.new.Results[0].GetConfig("pkg"),
			others.Rows[ends[i]:ends[i+1]]}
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

// addOtherUnits adds rows for the units that are not the time again in another form.
func (o *Outcome) addOtherUnits(p pair, old, new *results.File) {
	rest := *p.old
	rest.Units = slices.DeleteFunc(slices.Clone(rest.Units), func(unit string) bool {
		return unit == results.Time || unit == results.CellTime || unit == "B/s"
	})
	if len(rest.Units) > 0 {
		o.addRows(pair{&rest, p.new}, old, new)
	}
}

// Counts compares one sample of counts on each side. Only more instructions are a
// regression: misses move with the layout, and branches can be traded for other work.
func Counts(old, new *results.File, threshold float64) *Outcome {
	o := newOutcome(threshold)
	o.Exact = true
	for _, p := range o.match(old, new) {
		counted := func(unit string) bool { return strings.HasPrefix(unit, "instructions/") && p.new.Samples[unit] != nil }
		if !slices.ContainsFunc(p.old.Units, counted) {
			o.leaveUnjudged(fmt.Errorf("the CPU could not count the instructions of %s throughout; try --source simulated", p.old.Label()))
		}
		for _, unit := range p.old.Units {
			if p.new.Samples[unit] == nil {
				continue
			}
			row := newRow(p.old.Label(), unit, p.old.Samples[unit], p.new.Samples[unit])
			row.exact, row.better, row.onlyShown = true, -1, !counted(unit)
			o.Rows = append(o.Rows, row)
		}
	}
	o.decide()
	return o
}
