// Package gate judges old results against new: any two Go benchmark files, two
// builds that were timed in pairs, or two sets of counts.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"golang.org/x/perf/benchmath"
)

// A Verdict is what a comparison found.
type Verdict string

// The verdicts.
const (
	Same      Verdict = "same" // within the threshold: the median, or for paired times the whole interval
	Better    Verdict = "better"
	Worse     Verdict = "worse"
	Changed   Verdict = "changed"    // in a unit whose better direction is not known
	Undecided Verdict = "undecided"  // the samples are too few, or too noisy, to tell
	NotJudged Verdict = "not judged" // a count other than the instructions
)

// A Kind says what an Outcome compares.
type Kind int

// The kinds, from Files, Paired and Counts.
const (
	OfFiles Kind = iota
	OfPairs
	OfCounts
)

// largeChange is the fraction by which an undecided result may be worse, and still pass.
const largeChange = 0.25

// A Row compares one unit of one benchmark. The JSON names are promised.
type Row struct {
	Name       string   `json:"name"`
	Unit       string   `json:"unit"`
	Old        float64  `json:"old"` // the medians; see Timed for paired times
	New        float64  `json:"new"`
	OldSamples int      `json:"old_samples"`
	NewSamples int      `json:"new_samples"`
	Change     *float64 `json:"change_percent"` // null for a change from zero
	P          float64  `json:"p"`
	Verdict    Verdict  `json:"verdict"`

	isExact               bool    // its samples do not vary, so any change is real
	cannotExceedThreshold bool    // they lie too close together for a change beyond the threshold
	skipDecide            bool    // decide must leave its verdict as it is
	isOnEdge              bool    // its medians may differ only because go test cuts off the fraction
	rulesOutRegression    bool    // it has an interval, and that leaves only Same and Better
	better                int     // 1 if higher is better, -1 if lower is, or else 0
	tolerance             float64 // the change that the harness alone can make
}

// An Outcome is the whole comparison.
type Outcome struct {
	Threshold   float64 `json:"threshold_percent"`
	Comparisons int     `json:"comparisons"` // that the significance level is corrected for
	Alpha       float64 `json:"alpha"`       // after the correction
	Regressions int     `json:"regressions"`
	Rows        []Row   `json:"benchmarks"`
	Remarks
	Kind  Kind    `json:"-"`
	Timed []Timed `json:"-"` // from Paired: the same rows, by benchmark
}

// newOutcome has empty lists, which are not null in JSON.
func newOutcome(kind Kind, threshold float64) *Outcome {
	return &Outcome{Kind: kind, Threshold: threshold, Rows: []Row{}, Remarks: Remarks{OnlyOld: []string{}, OnlyNew: []string{}, Warnings: []string{}}}
}

// Files compares two runs. A regression is a median that is worse by more than
// threshold percent, and significant in a Mann-Whitney U test at 5% divided by
// the number of comparisons.
func Files(old, new *benchfile.File, threshold float64) (*Outcome, error) {
	o := newOutcome(OfFiles, threshold)
	o.Warnings = append(append(o.Warnings, old.Omitted...), new.Omitted...)
	o.warnOfSettings(old, new)
	pairs := o.match(old, new)
	for _, p := range pairs {
		o.addRows(p, old, new)
	}
	o.checkWhole(old, new)
	if len(o.Rows) == 0 && o.Refusals != nil {
		return nil, errors.New(o.Refusals[0])
	}
	if len(o.Rows) == 0 {
		return nil, fmt.Errorf("%s and %s have no benchmark in common; "+
			"the one starts with %q and the other with %q (a last -N is GOMAXPROCS, and must match too)",
			old.Name, new.Name, old.Results[0].Name, new.Results[0].Name)
	}
	o.refuseSharedNames(pairs, benchfile.Pair[*benchfile.File]{Old: old, New: new})
	o.decide()
	return o, nil
}

// checkWhole refuses a run that has lost results.
func (o *Outcome) checkWhole(old, new *benchfile.File) {
	if cutOff := cmp.Or(new.Incomplete, old.Incomplete); cutOff != "" {
		o.Refuse(cutOff)
		return
	}
	o.OnlyOld = o.refuseSkipped(o.OnlyOld, new, old)
	o.OnlyNew = o.refuseSkipped(o.OnlyNew, old, new)
	hasFewer := len(o.OnlyOld) > 0 || slices.ContainsFunc(o.Rows, func(r Row) bool { return r.NewSamples < r.OldSamples })
	hasEnded := new.Passed || new.HasNoiseFloor // the last line of bench's older files
	if hasFewer && old.Passed && !hasEnded {
		o.Refuse(fmt.Sprintf("%s has fewer results than %s, and no PASS at its end; was the run cut off?", new.Name, old.Name))
	}
}

// refuseSkipped is given the benchmarks that one file lacks and the other has. It refuses
// those that were skipped or gave no numbers, and returns the rest, which were added or removed.
func (o *Outcome) refuseSkipped(labels []string, lacking, other *benchfile.File) []string {
	rest := []string{}
	for _, label := range labels {
		name, _, _ := strings.Cut(label, " ")
		if lacking.Skips(name) {
			o.Refuse(fmt.Sprintf("%s is not judged: it was skipped in %s", label, lacking.Name))
		} else {
			rest = append(rest, label)
		}
	}
	if len(rest) > 0 && len(lacking.Omitted) > len(other.Omitted) {
		o.Refuse(fmt.Sprintf("%s has no result for %s: %s", lacking.Name, rest[0], lacking.Omitted[0]))
	}
	return rest
}

// A Tally counts what an Outcome found, beside its Regressions.
type Tally struct {
	Improvements int
	// The undecided lines of the outcome's table, by what they may be. In paired
	// times a line is a benchmark with all its units, and otherwise it is a Row.
	MayBeWorse, MayBeBetter int
}

// Tally counts the verdicts.
func (o *Outcome) Tally() (tally Tally) {
	var lines [][]Row
	for _, timed := range o.Timed {
		lines = append(lines, timed.rows())
	}
	for _, row := range o.Rows {
		if o.Timed == nil {
			lines = append(lines, []Row{row})
		}
		if row.Verdict == Better {
			tally.Improvements++
		}
	}
	isUndecided := func(row Row) bool { return row.Verdict == Undecided }
	mayBeWorse := func(row Row) bool { return isUndecided(row) && !row.rulesOutRegression }
	for _, line := range lines {
		switch {
		case slices.ContainsFunc(line, mayBeWorse):
			tally.MayBeWorse++
		case slices.ContainsFunc(line, isUndecided):
			tally.MayBeBetter++
		}
	}
	return tally
}

// warnOfSettings passes over a setting that one file lacks.
func (o *Outcome) warnOfSettings(old, new *benchfile.File) {
	for _, key := range settings.Keys {
		before, after := strings.Join(benchfile.ConfigValues(key, old), ", "), strings.Join(benchfile.ConfigValues(key, new), ", ")
		if before != "" && after != "" && before != after {
			o.Warn(fmt.Sprintf("the runs differ in %s (%s, then %s), so a change may not be the code's", key, before, after))
		}
	}
}

// allows reports whether a change of a row's median is within the threshold.
func (o *Outcome) allows(row *Row, from, to float64) bool {
	const rounding = 1e-11 // a change of exactly the threshold is not beyond it
	return math.Abs(to-from) <= math.Abs(from)*(o.Threshold/100+rounding) || math.Abs(to-from) < row.tolerance
}

func (o *Outcome) addRows(p matched, old, new *benchfile.File) {
	o.listUnmatchedUnits(p)
	var independent [][]float64 // units that rank the samples alike are one comparison
	for _, unit := range p.Old.Units {
		a, b := p.Old.Samples[unit], p.New.Samples[unit]
		if b == nil {
			continue
		}
		row := newRow(p.Old.Label(), unit, a, b)
		row.better = better(unit, new.Units, old.Units)
		// A time always needs the test: how little it happened to vary is no promise.
		isTime, repeated, both := IsTime(unit), min(len(a), len(b)) > 1, slices.Concat(a, b)
		declared := old.Units.GetAssumption(unit) == benchmath.AssumeExact || new.Units.GetAssumption(unit) == benchmath.AssumeExact
		row.isExact = declared || !isTime && repeated && isConstant(a) && isConstant(b)
		row.tolerance = tolerance(p, unit, declared)
		oldIsOnEdge := isOnEdge(p.Old, row)
		newIsOnEdge := isOnEdge(p.New, row)
		row.isOnEdge = oldIsOnEdge || newIsOnEdge
		if oldIsOnEdge && newIsOnEdge {
			row.tolerance = max(row.tolerance, math.Nextafter(1, 2)) // the two means are all but equal
		}
		allowed := func(from, to float64) bool { return o.allows(&row, from, to) }
		row.cannotExceedThreshold = repeated && (isConstant(both) || !isTime && !canMove(a, b, allowed))
		ranksAlike := func(other []float64) bool { return sameRanking(other, both) }
		if !row.cannotExceedThreshold && !row.isExact && !slices.ContainsFunc(independent, ranksAlike) {
			independent = append(independent, both)
		}
		o.Rows = append(o.Rows, row)
	}
	o.Comparisons += len(independent)
}

func isConstant(values []float64) bool { return slices.Min(values) == slices.Max(values) }

// worseBy returns the fraction by which a row's median got worse, or 0.
func (r *Row) worseBy() float64 {
	switch {
	case r.Change != nil:
		return max(-float64(r.better)**r.Change/100, 0)
	case float64(r.better)*r.New < 0: // from zero
		return math.Inf(1)
	}
	return 0
}

func newRow(name, unit string, old, new []float64) Row {
	row := Row{Name: name, Unit: unit, Old: stats.Median(old), New: stats.Median(new), OldSamples: len(old), NewSamples: len(new)}
	row.P = stats.PValue(old, new)
	change := 0.0
	if row.New != row.Old {
		change = 100 * (row.New/math.Abs(row.Old) - math.Copysign(1, row.Old))
	}
	change = min(max(change, -math.MaxFloat64), math.MaxFloat64)
	if row.Old != 0 || row.New == 0 {
		row.Change = &change
	}
	return row
}

func (o *Outcome) decide() {
	o.Alpha = stats.Alpha / float64(max(o.Comparisons, 1))
	known := map[[2]int]float64{}
	minP := func(n, m int) float64 {
		if known[[2]int{n, m}] == 0 {
			known[[2]int{n, m}] = stats.MinP(n, m)
		}
		return known[[2]int{n, m}]
	}
	var tooFew *Row
	for i := range o.Rows {
		row := &o.Rows[i]
		allowed := o.allows(row, row.Old, row.New)
		switch {
		case row.skipDecide:
		case !row.isExact && !row.cannotExceedThreshold && row.P > o.Alpha && minP(row.OldSamples, row.NewSamples) > o.Alpha:
			row.Verdict, tooFew = Undecided, row
		case allowed:
			row.Verdict = Same
		case row.isOnEdge || !row.isExact && row.P > o.Alpha:
			row.Verdict = Undecided
			o.checkUndecided(row)
		case row.better == 0:
			row.Verdict = Changed
			o.Warn(fmt.Sprintf(`%s changed in %s, which is not known to be better higher or lower; `+
				`a line "Unit %[2]s better=lower" or "...=higher" would say`, row.Name, row.Unit))
		case row.New > row.Old == (row.better > 0):
			row.Verdict = Better
		default:
			row.Verdict = Worse
			o.Regressions++
		}
	}
	if tooFew == nil {
		return
	}
	cause := fmt.Sprintf("too few samples to ever decide: %s has %d and %d samples of %s, old and new",
		tooFew.Name, tooFew.OldSamples, tooFew.NewSamples, tooFew.Unit)
	if o.Kind == OfFiles { // elsewhere the user does not choose their number
		needed := 1
		for stats.MinP(needed, needed) > o.Alpha {
			needed++
		}
		cause += fmt.Sprintf(", and each side needs at least %d (comparisons: %d); run again with -count %[1]d", needed, max(o.Comparisons, 1))
	}
	o.Refuse(cause)
}

// checkUndecided refuses an undecided row that looks far worse.
func (o *Outcome) checkUndecided(row *Row) {
	if row.worseBy() > max(largeChange, o.Threshold/100) {
		o.Refuse(fmt.Sprintf("%s looks far worse in %s, and the samples are too noisy to tell; take more, or use a quieter machine",
			row.Name, row.Unit))
	}
}
