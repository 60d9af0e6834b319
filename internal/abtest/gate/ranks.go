package gate

import (
	"fmt"
	"math"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"golang.org/x/perf/benchmath"
)

// A rankTest is a row that is yet to be judged by the rank test, and what its samples show.
type rankTest struct {
	Row
	threshold             float64 // in percent
	tolerance             float64 // the change that the harness alone can make
	isExact               bool    // its samples do not vary, so any change is real
	cannotExceedThreshold bool    // they lie too close together for a change beyond the threshold
	isOnEdge              bool    // its medians may differ only because go test cuts off the fraction
	isComparison          bool    // it counts in the Bonferroni correction
}

// newRankTests returns a test for each of the old side's units that the new side has too. files have the units' metadata.
func newRankTests(p matched, files oldnew.Pair[*benchfile.File], threshold float64) (tests []rankTest) {
	var counted [][]float64 // the samples of each comparison so far
	for _, unit := range p.Old.Units {
		if p.New.Samples[unit] == nil {
			continue
		}
		test := newRankTest(p, unit, files, threshold)
		samples := slices.Concat(p.Old.Samples[unit], p.New.Samples[unit])
		ranksAlike := func(other []float64) bool { return sameRanking(other, samples) }
		test.isComparison = test.needsPValue() && !slices.ContainsFunc(counted, ranksAlike)
		if test.isComparison {
			counted = append(counted, samples)
		}
		tests = append(tests, test)
	}
	return tests
}

func newRankTest(p matched, unit string, files oldnew.Pair[*benchfile.File], threshold float64) rankTest {
	old := p.Old.Samples[unit]
	new := p.New.Samples[unit]
	better := directionOf(unit, files.New.Units, files.Old.Units)
	t := rankTest{Row: newRow(p.Old.Label(), unit, old, new, better), threshold: threshold}

	declaresExact := func(f *benchfile.File) bool { return f.Units.GetAssumption(unit) == benchmath.AssumeExact }
	isDeclaredExact := slices.ContainsFunc(files.Both(), declaresExact)
	isRepeated := min(len(old), len(new)) > 1
	neverVaries := isRepeated && isConstant(old) && isConstant(new)
	// A time always needs the test: how little it happened to vary is no promise.
	isTime := IsTime(unit)
	t.isExact = isDeclaredExact || neverVaries && !isTime

	t.tolerance = tolerance(p, unit, isDeclaredExact)
	oldIsOnEdge := isOnEdge(p.Old, t.Row)
	newIsOnEdge := isOnEdge(p.New, t.Row)
	t.isOnEdge = oldIsOnEdge || newIsOnEdge
	if oldIsOnEdge && newIsOnEdge {
		t.tolerance = max(t.tolerance, math.Nextafter(1, 2)) // the two means are all but equal
	}

	areAllEqual := neverVaries && old[0] == new[0]
	lieClose := isRepeated && !isTime && !canMove(old, new, t.allows)
	t.cannotExceedThreshold = areAllEqual || lieClose
	return t
}

func isConstant(values []float64) bool { return slices.Min(values) == slices.Max(values) }

// allows reports whether a change of the median is too small to count.
func (t rankTest) allows(from, to float64) bool {
	return isWithin(t.threshold, from, to) || math.Abs(to-from) < t.tolerance
}

func (t rankTest) needsPValue() bool { return !t.isExact && !t.cannotExceedThreshold }

// A rankJudge gives the verdicts on a set of tests, at the significance level that their number allows.
type rankJudge struct {
	comparisons int
	alpha       float64
	lowestP     map[sampleSizes]float64 // remembered, since a suite has thousands of rows of one size
}

type sampleSizes struct{ old, new int }

// newRankJudge returns the judge of some tests, each of which may be judged at so many checkpoints.
func newRankJudge(tests []rankTest, checkpoints int) rankJudge {
	j := rankJudge{lowestP: map[sampleSizes]float64{}}
	for _, t := range tests {
		if t.isComparison {
			j.comparisons += checkpoints
		}
	}
	j.alpha = stats.Bonferroni(j.comparisons)
	return j
}

func (j rankJudge) verdict(t rankTest) Verdict {
	isReal := t.isExact || t.P <= j.alpha
	switch {
	case j.hasTooFewSamples(t):
		return Undecided
	case t.allows(t.Old, t.New):
		return Same
	case t.isOnEdge || !isReal:
		return Undecided
	}
	return t.verdictOnChange()
}

// hasTooFewSamples reports whether a test could not be significant, however far apart its two sides lay.
func (j rankJudge) hasTooFewSamples(t rankTest) bool {
	if !t.needsPValue() || t.P <= j.alpha {
		return false
	}
	sizes := sampleSizes{t.OldSamples, t.NewSamples}
	if j.lowestP[sizes] == 0 {
		j.lowestP[sizes] = stats.MinP(sizes.old, sizes.new)
	}
	return j.lowestP[sizes] > j.alpha
}

// judgeByRanks returns each test's row with its verdict. It gives the outcome its significance level, and the remarks that the verdicts call for.
func (o *Outcome) judgeByRanks(tests []rankTest, checkpoints int) (rows []Row) {
	judge := newRankJudge(tests, checkpoints)
	o.Comparisons = judge.comparisons
	o.Alpha = judge.alpha
	var lastWithTooFew *Row
	for _, t := range tests {
		row := t.Row
		row.Verdict = judge.verdict(t)
		switch {
		case judge.hasTooFewSamples(t):
			lastWithTooFew = &row
		case row.Verdict == Undecided:
			o.refuseIfFarWorse(row)
		case row.Verdict == Changed:
			o.Warn(fmt.Sprintf(`%s changed in %s, which is not known to be better higher or lower; `+
				`a line "Unit %[2]s better=lower" or "...=higher" would say`, row.Name, row.Unit))
		}
		rows = append(rows, row)
	}
	if lastWithTooFew != nil {
		o.refuseTooFewSamples(*lastWithTooFew)
	}
	return rows
}

func (o *Outcome) refuseTooFewSamples(row Row) {
	cause := fmt.Sprintf("too few samples to ever decide: %s has %d and %d samples of %s, old and new",
		row.Name, row.OldSamples, row.NewSamples, row.Unit)
	if o.Kind == OfFiles { // elsewhere the user does not choose their number
		needed := 1
		for stats.MinP(needed, needed) > o.Alpha {
			needed++
		}
		cause += fmt.Sprintf(", and each side needs at least %d (comparisons: %d); run again with -count %[1]d", needed, max(o.Comparisons, 1))
	}
	o.Refuse(cause)
}
