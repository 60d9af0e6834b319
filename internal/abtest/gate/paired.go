package gate

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"golang.org/x/perf/benchfmt"
)

// Samples are one benchmark's on both sides. The i-th old result and the i-th new were taken together.
type Samples struct {
	Results oldnew.Pair[[]*benchfmt.Result]
	// Times, if there are any, are judged in place of the times in Results.
	Times oldnew.Pair[[]float64]
	Runs  string // the kind of run that the judged times come from, where there are several kinds
}

// JudgedTimes returns the Times, or else those in the Results.
func (s Samples) JudgedTimes() oldnew.Pair[[]float64] {
	if s.Times.New != nil {
		return s.Times
	}
	return oldnew.Map(s.Results, func(all []*benchfmt.Result) []float64 { return benchfile.Values(all, benchfile.Time) })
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

// Paired judges times by their ratios in pairs, and other units by the rank test. files hold all the results, and
// the units' metadata. The threshold is in percent. Each benchmark may be judged at so many checkpoints.
func Paired(benchmarks []Samples, files oldnew.Pair[*benchfile.File], threshold float64, checkpoints int) *Outcome {
	o := newOutcome(OfPairs, threshold)
	pairs := withoutTimes(benchmarks, files)
	tests := make([][]rankTest, len(pairs))
	for i, p := range pairs {
		o.followMove(p)
		o.Timed = append(o.Timed, o.judgeTime(p, benchmarks[i], len(benchmarks)*checkpoints))
		if len(p.Old.Units) > 0 {
			o.listUnmatchedUnits(p)
		}
		o.refuseIfUnitIsLost(p)
		tests[i] = newRankTests(p, files, threshold)
	}

	others := o.judgeByRanks(slices.Concat(tests...), checkpoints)
	for i := range o.Timed {
		timed := &o.Timed[i]
		timed.Others = others[:len(tests[i])]
		others = others[len(tests[i]):]
		if timed.Others == nil {
			timed.Others = []Row{} // which is not null in JSON
		}
		o.addRows(timed.rows()...)
		o.refuseIfOnlyChanged(*timed)
	}
	return o
}

// HaveUndecidedUnits reports for each benchmark whether Paired would leave a unit other than its time undecided.
func HaveUndecidedUnits(benchmarks []Samples, files oldnew.Pair[*benchfile.File], threshold float64, checkpoints int) (undecided []bool) {
	var tests [][]rankTest
	for _, p := range withoutTimes(benchmarks, files) {
		tests = append(tests, newRankTests(p, files, threshold))
	}
	judge := newRankJudge(slices.Concat(tests...), checkpoints)
	isUndecided := func(t rankTest) bool { return judge.verdict(t) == Undecided }
	for _, ofBenchmark := range tests {
		undecided = append(undecided, slices.ContainsFunc(ofBenchmark, isUndecided))
	}
	return undecided
}

// withoutTimes groups each benchmark's results by unit. It takes the time, in all its
// forms, out of the old side's list of units, which is the list that the rank test goes by.
func withoutTimes(benchmarks []Samples, files oldnew.Pair[*benchfile.File]) (pairs []matched) {
	grouping := benchfile.By(".fullname")
	if len(benchfile.ConfigValues("pkg", files.Both()...)) > 1 {
		grouping = benchfile.By(".fullname", "pkg")
	}
	group := func(all []*benchfmt.Result) *benchfile.Benchmark {
		return grouping.Group(&benchfile.File{Results: all})[0]
	}
	isFormOfTime := func(unit string) bool { return unit == benchfile.Time || unit == benchfile.CellTime || unit == "B/s" }
	for _, samples := range benchmarks {
		p := oldnew.Map(samples.Results, group)
		if hasTime(p) {
			p.Old.Units = slices.DeleteFunc(p.Old.Units, isFormOfTime)
		}
		pairs = append(pairs, p)
	}
	return pairs
}

func hasTime(p matched) bool {
	return p.Old.Samples[benchfile.Time] != nil || p.New.Samples[benchfile.Time] != nil
}

// TimeRatio returns the new times over the old, as one of so many comparisons. It fails if some run had no time, or a time of 0.
func TimeRatio(times oldnew.Pair[[]float64], comparisons int) (ratio stats.Ratio, ok bool) {
	all := slices.Concat(times.Old, times.New)
	areWhole := len(all) > 0 && len(times.Old) == len(times.New)
	if !areWhole || slices.Min(all) <= 0 {
		return stats.Ratio{}, false
	}
	return stats.PairedRatio(times.New, times.Old, comparisons), true
}

// TimeVerdict judges a TimeRatio. The threshold is in percent.
func TimeVerdict(ratio stats.Ratio, threshold float64) Verdict {
	change := 100 * (ratio.Estimate - 1)
	liesWithin := 1-threshold/100 <= ratio.Low && ratio.High <= 1+threshold/100
	switch {
	case ratio.Significant() && change > threshold:
		return Worse
	case ratio.Significant() && change < -threshold:
		return Better
	case liesWithin:
		return Same
	}
	return Undecided
}

// judgeTime returns a benchmark's Timed, without its Others.
func (o *Outcome) judgeTime(p matched, samples Samples, comparisons int) Timed {
	timed := Timed{Name: p.New.Label(), Package: p.New.Results[0].GetConfig("pkg"), Runs: samples.Runs, Layouts: len(p.New.Results)}
	if !hasTime(p) {
		return timed
	}
	times := samples.JudgedTimes()
	ratio, ok := TimeRatio(times, comparisons)
	if !ok {
		o.Refuse(fmt.Sprintf("%s has a time of 0, or none, in some of its runs, so its times cannot be compared", timed.Name))
		return timed
	}
	row := Row{Name: timed.Name, Unit: benchfile.Time, Change: new(100 * (ratio.Estimate - 1)), better: lowerIsBetter}
	row.New, row.Old = stats.PairedMeans(times.New, times.Old)
	row.Verdict = TimeVerdict(ratio, o.Threshold)
	if row.Verdict == Undecided {
		row.rulesOutRegression = ratio.High <= 1+o.Threshold/100
		o.refuseIfFarWorse(row)
	}
	if row.mayBeWorse() && ratio.HasInterval() {
		o.Warn(fmt.Sprintf("cannot tell whether %s changed by more than %g%%: after %d layouts it lies from %s to %s",
			row.Name, o.Threshold, ratio.Pairs, FormatChange(ratio.Low-1), FormatChange(ratio.High-1)))
	}
	timed.Time = &row
	timed.Ratio = ratio
	timed.Layouts = ratio.Pairs
	return timed
}

// A benchmark that reports no time is judged by its other units alone. So none of them may be
// lost, and none may change in a way that is neither better nor worse.

func (o *Outcome) refuseIfUnitIsLost(p matched) {
	isLost := func(unit string) bool { return p.New.Samples[unit] == nil }
	if !hasTime(p) && slices.ContainsFunc(p.Old.Units, isLost) {
		o.Refuse(p.New.Label() + " reports no time, and on the new side one of its units is missing or is not a number")
	}
}

func (o *Outcome) refuseIfOnlyChanged(timed Timed) {
	hasChanged := func(row Row) bool { return row.Verdict == Changed }
	if timed.Time == nil && slices.ContainsFunc(timed.Others, hasChanged) {
		o.Refuse(fmt.Sprintf("%s has no time to be judged by, and changed in a unit that has no better direction", timed.Name))
	}
}
