package gate

import (
	"fmt"
	"math"
	"slices"

	"github.com/bfslab/bfslab/internal/benchfile/stats"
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

	better             direction
	rulesOutRegression bool // it is undecided only between Same and Better
}

// newRow returns the row of two sets of samples, with no verdict yet.
func newRow(name, unit string, old, new []float64, better direction) Row {
	row := Row{Name: name, Unit: unit, OldSamples: len(old), NewSamples: len(new), better: better}
	row.Old = stats.Median(old)
	row.New = stats.Median(new)
	row.P = stats.PValue(old, new)
	row.Change = percentChange(row.Old, row.New)
	return row
}

// percentChange is nil for a change from zero, and otherwise finite, as JSON needs.
func percentChange(from, to float64) *float64 {
	if from == to {
		return new(0.0)
	}
	if from == 0 {
		return nil
	}
	change := 100 * (to/math.Abs(from) - math.Copysign(1, from))
	return new(min(max(change, -math.MaxFloat64), math.MaxFloat64))
}

// verdictOnChange returns the verdict on a change that is known to be real, and beyond the threshold.
func (r Row) verdictOnChange() Verdict {
	hasRisen := r.New > r.Old
	switch {
	case r.better == unknownDirection:
		return Changed
	case hasRisen == (r.better == higherIsBetter):
		return Better
	}
	return Worse
}

// worseBy returns the fraction by which a row got worse, or 0. From zero, that is infinite.
func (r Row) worseBy() float64 {
	switch {
	case r.New == r.Old || r.verdictOnChange() != Worse:
		return 0
	case r.Change == nil:
		return math.Inf(1)
	}
	return math.Abs(*r.Change) / 100
}

// isWithin reports whether a change is no more than threshold percent.
func isWithin(threshold, from, to float64) bool {
	const rounding = 1e-11 // a change of exactly the threshold is not beyond it
	return math.Abs(to-from) <= math.Abs(from)*(threshold/100+rounding)
}

// An Outcome is the whole comparison.
type Outcome struct {
	Threshold   float64 `json:"threshold_percent"`
	Comparisons int     `json:"comparisons"` // by which the Bonferroni correction divides
	Alpha       float64 `json:"alpha"`       // the significance level after that
	Regressions int     `json:"regressions"`
	Rows        []Row   `json:"benchmarks"`
	Remarks
	Kind  Kind    `json:"-"`
	Timed []Timed `json:"-"` // from Paired: the same rows, by benchmark
}

// newOutcome has empty lists, which are not null in JSON.
func newOutcome(kind Kind, threshold float64) *Outcome {
	remarks := Remarks{OnlyOld: []string{}, OnlyNew: []string{}, Warnings: []string{}}
	return &Outcome{Kind: kind, Threshold: threshold, Alpha: stats.Alpha, Rows: []Row{}, Remarks: remarks}
}

// addRows adds rows that have their verdicts.
func (o *Outcome) addRows(rows ...Row) {
	for _, row := range rows {
		o.Rows = append(o.Rows, row)
		if row.Verdict == Worse {
			o.Regressions++
		}
	}
}

// largeChange is the fraction by which an undecided result may be worse, and still pass.
const largeChange = 0.25

// refuseIfFarWorse is for an undecided row.
func (o *Outcome) refuseIfFarWorse(row Row) {
	if row.worseBy() > max(largeChange, o.Threshold/100) {
		o.Refuse(fmt.Sprintf("%s looks far worse in %s, and the samples are too noisy to tell; take more, or use a quieter machine",
			row.Name, row.Unit))
	}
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
	for _, row := range o.Rows {
		if row.Verdict == Better {
			tally.Improvements++
		}
	}
	for _, line := range o.lines() {
		switch {
		case slices.ContainsFunc(line, Row.mayBeWorse):
			tally.MayBeWorse++
		case slices.ContainsFunc(line, Row.isUndecided):
			tally.MayBeBetter++
		}
	}
	return tally
}

// lines returns the rows that share each line of the outcome's table.
func (o *Outcome) lines() (lines [][]Row) {
	if o.Kind != OfPairs {
		return slices.Collect(slices.Chunk(o.Rows, 1))
	}
	for _, timed := range o.Timed {
		lines = append(lines, timed.rows())
	}
	return lines
}

func (r Row) isUndecided() bool { return r.Verdict == Undecided }
func (r Row) mayBeWorse() bool  { return r.isUndecided() && !r.rulesOutRegression }
