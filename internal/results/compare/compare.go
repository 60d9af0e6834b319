// Package compare is a regression gate for any two Go benchmark files.
package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
	"golang.org/x/perf/benchmath"
	"golang.org/x/perf/benchproc"
)

// A Verdict is what a comparison found.
type Verdict string

// The verdicts.
const (
	Same      Verdict = "same" // no significant change beyond the threshold
	Better    Verdict = "better"
	Worse     Verdict = "worse"
	Changed   Verdict = "changed"   // in a unit whose better direction is not known
	Undecided Verdict = "undecided" // too few samples for any result to be significant
)

// A Row compares one unit of one benchmark. The JSON names are promised.
type Row struct {
	Name       string   `json:"name"`
	Unit       string   `json:"unit"`
	Old        float64  `json:"old"` // the medians
	New        float64  `json:"new"`
	OldSamples int      `json:"old_samples"`
	NewSamples int      `json:"new_samples"`
	Change     *float64 `json:"change_percent"` // null for a change from zero
	P          float64  `json:"p"`
	Verdict    Verdict  `json:"verdict"`

	exact, constant bool
	better          int
}

// An Outcome is the whole comparison.
type Outcome struct {
	Threshold   float64  `json:"threshold_percent"`
	Comparisons int      `json:"comparisons"` // that the significance level is corrected for
	Alpha       float64  `json:"alpha"`       // after the correction
	Regressions int      `json:"regressions"`
	Rows        []Row    `json:"benchmarks"`
	OnlyOld     []string `json:"only_old"`
	OnlyNew     []string `json:"only_new"`
	Warnings    []string `json:"warnings"`
}

// Files compares two runs. A regression is a median that is worse by more than
// threshold percent, and significant in a Mann-Whitney U test at 5% divided by
// the number of comparisons. Without one, too few samples are an error.
func Files(old, new *results.File, threshold float64) (*Outcome, error) {
	grouping := results.By(append([]string{".fullname"}, namingKeys(old, new)...)...)
	before, after := grouping.Group(old), grouping.Group(new)
	o := &Outcome{Threshold: threshold, OnlyOld: onlyIn(before, after), OnlyNew: onlyIn(after, before), Warnings: warnings(old, new)}
	later := samplesByKey(after)
	for _, benchmark := range before {
		var counted [][]float64
		for _, unit := range benchmark.Units {
			a, b := benchmark.Samples[unit], later[benchmark.Key][unit]
			if b == nil {
				continue
			}
			row := newRow(benchmark.Label(), unit, a, b)
			row.better = better(unit, new.Units, old.Units)
			row.exact = old.Units.GetAssumption(unit) == benchmath.AssumeExact || new.Units.GetAssumption(unit) == benchmath.AssumeExact
			both := slices.Concat(a, b)
			if !row.constant && !row.exact && !slices.ContainsFunc(counted, func(c []float64) bool { return sameRanking(c, both) }) {
				counted = append(counted, both)
			}
			o.Rows = append(o.Rows, row)
		}
		o.Comparisons += len(counted)
	}
	if len(o.Rows) == 0 {
		return nil, fmt.Errorf("%s and %s have no benchmark in common; the one starts with %q and the other with %q (a last -N is GOMAXPROCS, and must match too)",
			old.Name, new.Name, before[0].Label(), after[0].Label())
	}
	return o, o.decide()
}

func newRow(name, unit string, old, new []float64) Row {
	row := Row{Name: name, Unit: unit, Old: stats.Median(old), New: stats.Median(new), OldSamples: len(old), NewSamples: len(new), P: 1}
	both := slices.Concat(old, new)
	row.constant = min(len(old), len(new)) > 1 && slices.Min(both) == slices.Max(both)
	if !row.constant {
		row.P = stats.PValue(old, new)
	}
	change := 0.0
	if row.New != row.Old {
		change = 100 * (row.New/math.Abs(row.Old) - math.Copysign(1, row.Old))
	}
	if change = min(max(change, -math.MaxFloat64), math.MaxFloat64); row.Old != 0 || row.New == 0 {
		row.Change = &change
	}
	return row
}

func (o *Outcome) decide() error {
	const rounding = 1e-9 // a change of exactly the threshold is not beyond it
	o.Alpha = stats.Alpha / float64(max(o.Comparisons, 1))
	known := map[[2]int]float64{}
	leastP := func(n, m int) float64 {
		if known[[2]int{n, m}] == 0 {
			known[[2]int{n, m}] = stats.LeastP(n, m)
		}
		return known[[2]int{n, m}]
	}
	var undecided *Row
	for i := range o.Rows {
		row := &o.Rows[i]
		switch {
		case !row.exact && !row.constant && row.P > o.Alpha && leastP(row.OldSamples, row.NewSamples) > o.Alpha:
			row.Verdict, undecided = Undecided, row
		case !row.exact && row.P > o.Alpha, row.Change != nil && math.Abs(*row.Change) <= o.Threshold+rounding:
			row.Verdict = Same
		case row.better == 0:
			row.Verdict = Changed
			o.Warnings = append(o.Warnings, fmt.Sprintf("%s changed in %s, which is not known to be better higher or lower; a line \"Unit %s better=lower\" or \"...=higher\" would say", row.Name, row.Unit, row.Unit))
		case row.New > row.Old == (row.better > 0):
			row.Verdict = Better
		default:
			row.Verdict = Worse
			o.Regressions++
		}
	}
	if undecided == nil || o.Regressions > 0 {
		return nil
	}
	needed := 1
	for stats.LeastP(needed, needed) > o.Alpha {
		needed++
	}
	return fmt.Errorf("too few samples to ever decide: %s has %d and %d samples, old and new, and each side needs at least %d (comparisons: %d); run more rounds",
		undecided.Name, undecided.OldSamples, undecided.NewSamples, needed, max(o.Comparisons, 1))
}

func samplesByKey(benchmarks []*results.Benchmark) map[benchproc.Key]map[string][]float64 {
	samples := map[benchproc.Key]map[string][]float64{}
	for _, b := range benchmarks {
		samples[b.Key] = b.Samples
	}
	return samples
}

func onlyIn(these, others []*results.Benchmark) []string {
	names, elsewhere := []string{}, samplesByKey(others)
	for _, b := range these {
		if elsewhere[b.Key] == nil {
			names = append(names, b.Label())
			continue
		}
		for _, unit := range b.Units {
			if elsewhere[b.Key][unit] == nil {
				names = append(names, b.Label()+" in "+unit)
			}
		}
	}
	return names
}

func warnings(old, new *results.File) []string {
	all := append(append([]string{}, old.Warnings...), new.Warnings...)
	for _, c := range [][2]string{{"cpu", "CPUs"}, {"goos", "systems"}, {"goarch", "architectures"}, {"kernel", "kernels"}, {"seed", "seeds"}} {
		if a, b := old.Settings(c[0]), new.Settings(c[0]); len(a) > 0 && len(b) > 0 && !slices.Equal(a, b) {
			all = append(all, fmt.Sprintf("the %s differ (%s, then %s), so a change may not be the code's", c[1], strings.Join(a, ", "), strings.Join(b, ", ")))
		}
	}
	return all
}
