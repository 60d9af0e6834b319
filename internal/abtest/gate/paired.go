package gate

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"golang.org/x/perf/benchfmt"
)

// Samples are one benchmark's on both sides. The i-th old result and the i-th new were taken together.
type Samples struct {
	Results benchfile.Pair[[]*benchfmt.Result]
	// Times, if there are any, are judged in place of the times in Results.
	Times benchfile.Pair[[]float64]
	Runs  string // the kind of run that the judged times come from, where there are several kinds
}

// Timed is the rows of one benchmark's Samples.
type Timed struct {
	Name, Package, Runs string
	Layouts             int
	// Time is nil if the benchmark reports none. Its Old and New are the means whose ratio is the estimate.
	Time   *Row
	Ratio  stats.Ratio // of the new time to the old
	Others []Row       // the other units
}

// Paired judges times by their ratios in pairs, and other units as Files does. The threshold is in percent. files have the units'
// metadata. Each time that a row may be judged is one more chance of a false alarm, so each of so many checkpoints counts as a comparison.
func Paired(benchmarks []Samples, files benchfile.Pair[*benchfile.File], threshold float64, checkpoints int) *Outcome {
	o := newOutcome(OfPairs, threshold)
	grouping := benchfile.By(".fullname")
	if len(benchfile.ConfigValues("pkg", files.Both()...)) > 1 {
		grouping = benchfile.By(".fullname", "pkg")
	}
	group := func(all []*benchfmt.Result) *benchfile.Benchmark {
		return grouping.Group(&benchfile.File{Results: all})[0]
	}
	starts := []int{0} // of each benchmark's rows
	for _, samples := range benchmarks {
		p := benchfile.MapPair(samples.Results, group)
		o.followMove(p)
		timed := Timed{Name: p.New.Label(), Package: p.New.Results[0].GetConfig("pkg"), Runs: samples.Runs, Layouts: len(p.New.Results)}
		hasTime := p.Old.Samples[benchfile.Time] != nil || p.New.Samples[benchfile.Time] != nil
		if hasTime {
			o.addTime(&timed, p, samples.Times, len(benchmarks)*checkpoints)
		}
		if len(p.Old.Units) > 0 {
			o.addRows(p, files.Old, files.New)
		}
		if !hasTime && slices.ContainsFunc(p.Old.Units, func(unit string) bool { return p.New.Samples[unit] == nil }) {
			o.Refuse(timed.Name + " reports no time, and on the new side one of its units is missing or is not a number")
		}
		o.Timed, starts = append(o.Timed, timed), append(starts, len(o.Rows))
	}
	o.Comparisons *= checkpoints
	o.decide()
	for i := range o.Timed {
		timed := &o.Timed[i]
		timed.Others = o.Rows[starts[i]:starts[i+1]]
		if timed.Time != nil {
			timed.Others = timed.Others[1:]
		} else if slices.ContainsFunc(timed.Others, func(row Row) bool { return row.Verdict == Changed }) {
			o.Refuse(fmt.Sprintf("%s has no time to be judged by, and changed in a unit that has no better direction", timed.Name))
		}
	}
	return o
}

// addTime adds the row of a benchmark's time, and takes the time out of p's units, in all its forms.
func (o *Outcome) addTime(timed *Timed, p matched, times benchfile.Pair[[]float64], comparisons int) {
	if times.New == nil {
		times = benchfile.MapPair(p, func(b *benchfile.Benchmark) []float64 { return b.Samples[benchfile.Time] })
	}
	p.Old.Units = slices.DeleteFunc(p.Old.Units, func(unit string) bool {
		return unit == benchfile.Time || unit == benchfile.CellTime || unit == "B/s"
	})
	if len(times.Old) != len(times.New) || slices.Min(slices.Concat(times.Both()...)) <= 0 {
		o.Refuse(fmt.Sprintf("%s has a time of 0, or none, in some of its runs, so its times cannot be compared", timed.Name))
		return
	}
	ratio := stats.PairedRatio(times.New, times.Old, comparisons)
	change := 100 * (ratio.Estimate - 1)
	row := Row{Name: timed.Name, Unit: benchfile.Time, Change: &change, better: -1, skipDecide: true}
	row.New, row.Old = stats.PairedMeans(times.New, times.Old)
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
		row.rulesOutRegression = ratio.High <= 1+o.Threshold/100
		o.checkUndecided(&row)
	}
	if row.Verdict == Undecided && !row.rulesOutRegression && ratio.HasInterval() {
		o.Warn(fmt.Sprintf("cannot tell whether %s changed by more than %g%%: after %d layouts it lies from %s to %s",
			row.Name, o.Threshold, ratio.Pairs, FormatChange(ratio.Low-1), FormatChange(ratio.High-1)))
	}
	timed.Time, timed.Ratio, timed.Layouts = &row, ratio, ratio.Pairs
	o.Rows = append(o.Rows, row)
}

// rows returns the row of the time, if there is one, and then the Others.
func (t Timed) rows() []Row {
	if t.Time == nil {
		return t.Others
	}
	return append([]Row{*t.Time}, t.Others...)
}

// Other returns the row of a unit other than the time, or an empty row.
func (t Timed) Other(unit string) Row {
	for _, row := range t.Others {
		if row.Unit == unit {
			return row
		}
	}
	return Row{}
}

// HasUndecidedUnit reports whether any of the Others is undecided.
func (t Timed) HasUndecidedUnit() bool {
	return slices.ContainsFunc(t.Others, func(row Row) bool { return row.Verdict == Undecided })
}
