package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// Paired compares times whose i-th samples, old and new, were taken together. Other units are
// judged as Files does. The threshold is in percent. Each time that a row may be judged is one more
// chance of a false alarm, so every one of so many checkpoints counts as a comparison.
func Paired(old, new *results.File, threshold float64, checkpoints int) *Outcome {
	o := newOutcome(OfPairs, threshold)
	pairs := o.match(old, new)
	for _, p := range pairs {
		o.addTimes(p, len(pairs)*checkpoints)
		o.addOtherUnits(p, old, new)
	}
	o.Comparisons *= checkpoints
	o.decide()
	return o
}

// ByBenchmark groups the rows of Paired: each group has a time, and then the other units.
func (o *Outcome) ByBenchmark() (groups [][]Row) {
	for _, row := range o.Rows {
		if row.Unit == results.Time {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], row)
	}
	return groups
}

// Medians returns the old and new medians of the row that has a unit, or 0.
func Medians(rows []Row, unit string) (old, new float64) {
	for _, row := range rows {
		if row.Unit == unit {
			return row.Old, row.New
		}
	}
	return 0, 0
}

func (o *Outcome) addTimes(p matched, comparisons int) {
	before, after := p.old.Samples[results.Time], p.new.Samples[results.Time]
	ratio := stats.PairedRatio(after, before, comparisons)
	change := 100 * (ratio.Estimate - 1)
	row := newRow(p.old.Label(), results.Time, before, after)
	row.Ratio, row.Change, row.FirstSample = ratio, &change, p.new.Results[0]
	row.better, row.skipDecide = -1, true
	switch {
	case ratio.Significant() && change > o.Threshold:
		row.Verdict = Worse
		o.Regressions++
	case ratio.Significant() && change < -o.Threshold:
		row.Verdict = Better
	case 1-o.Threshold/100 <= ratio.Low && ratio.High <= 1+o.Threshold/100:
		row.Verdict = Same
	default:
		row.Verdict = Undecided
		o.checkUndecided(&row)
		o.warn(fmt.Sprintf("cannot tell whether %s changed by more than %g%%: after %d layouts it lies from %+.1f%% to %+.1f%%",
			row.Name, o.Threshold, ratio.Pairs, 100*(ratio.Low-1), 100*(ratio.High-1)))
	}
	o.Rows = append(o.Rows, row)
}

// addOtherUnits adds rows for the units that are not the time again in another form.
func (o *Outcome) addOtherUnits(p matched, old, new *results.File) {
	rest := *p.old
	rest.Units = slices.DeleteFunc(slices.Clone(rest.Units), func(unit string) bool {
		return unit == results.Time || unit == results.CellTime || unit == "B/s"
	})
	if len(rest.Units) > 0 {
		o.addRows(matched{&rest, p.new}, old, new)
	}
}

// Counts compares one sample of counts on each side. Only more instructions are a
// regression: misses move with the layout, and branches can be traded for other work.
func Counts(old, new *results.File, threshold float64) *Outcome {
	o := newOutcome(OfCounts, threshold)
	for _, p := range o.match(old, new) {
		isInstructions := func(unit string) bool {
			return strings.HasPrefix(unit, results.Instructions+"/") && p.new.Samples[unit] != nil
		}
		if !slices.ContainsFunc(p.old.Units, isInstructions) {
			o.MarkInconclusive(fmt.Errorf("the CPU could not count the instructions of %s throughout; try --source simulated", p.old.Label()))
		}
		for _, unit := range p.old.Units {
			if p.new.Samples[unit] == nil {
				continue
			}
			row := newRow(p.old.Label(), unit, p.old.Samples[unit], p.new.Samples[unit])
			row.isExact, row.better, row.skipDecide = true, -1, !isInstructions(unit)
			o.Rows = append(o.Rows, row)
		}
	}
	o.decide()
	return o
}
