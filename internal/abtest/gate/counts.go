package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lists"
)

// Counts compares counts, and judges the instructions. The threshold is in percent.
func Counts(old, new *benchfile.File, threshold float64) *Outcome {
	o := newOutcome(OfCounts, threshold)
	for _, p := range o.match(old, new) {
		units := lists.Filter(p.Old.Units, func(unit string) bool { return p.New.Samples[unit] != nil })
		if !slices.ContainsFunc(units, isInstructions) {
			o.Refuse(fmt.Sprintf("the instructions of %s could not be counted: the CPU's counter was off for a time, "+
				"or a longer run counted fewer than a shorter one", p.Old.Label()))
		}
		for _, unit := range units {
			o.addRows(o.judgeCount(p.Old.Label(), unit, p.Old.Samples[unit], p.New.Samples[unit]))
		}
	}
	return o
}

func isInstructions(unit string) bool { return strings.HasPrefix(unit, benchfile.Instructions+"/") }

func (o *Outcome) judgeCount(name, unit string, old, new []float64) Row {
	row := newRow(name, unit, old, new, lowerIsBetter)
	lieApart := slices.Min(old) > slices.Max(new) || slices.Min(new) > slices.Max(old)
	switch {
	case !isInstructions(unit):
		row.Verdict = NotJudged
	case isWithin(o.Threshold, row.Old, row.New):
		row.Verdict = Same
	case lieApart:
		row.Verdict = row.verdictOnChange()
	default:
		row.Verdict = Undecided
		o.explainOverlap(row, max(stats.Range(old), stats.Range(new)))
	}
	return row
}

// explainOverlap is for a row whose counts overlap. spread is how much those of one side differ.
func (o *Outcome) explainOverlap(row Row, spread float64) {
	isSignificantlyHigher := row.New > row.Old && row.P <= stats.Alpha
	if row.worseBy() > largeChange || isSignificantlyHigher {
		o.Refuse(row.Name + " looks worse, and its counts vary too much to be sure; bfslab versus can time it")
	}
	o.Warn(fmt.Sprintf("cannot tell whether %s changed: its instructions differ by %.1f%% between runs of one side, "+
		"as they do where a map's seed matters", row.Name, 100*spread/row.Old))
}
