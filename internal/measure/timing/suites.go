package timing

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
	"golang.org/x/perf/benchfmt"
)

// Suites are the benchmarks of an old tree's test binaries and a new one's.
type Suites struct {
	Unchanged []string // packages whose two binaries are the same, and need no timing

	trees  [2]*build.Tree
	suites [2]*testbin.Suite
	names  [2][]string
	timed  map[string]*paced // those that both sides have
}

// A paced benchmark is one that has been calibrated.
type paced struct {
	testbin.Benchmark
	pace testbin.Pace
	// byLayout has the new side's log time over that of its suite's own binary,
	// in the first half of a layout's runs and in the second.
	byLayout [][2]float64
}

// NewSuites calibrates all that need timing, and calls progress between them.
func NewSuites(ctx context.Context, trees [2]*build.Tree, suites [2]*testbin.Suite, progress func(done, total int)) (*Suites, error) {
	s := &Suites{trees: trees, suites: suites, timed: map[string]*paced{}}
	compared := map[string]bool{}
	for i, benchmark := range suites[1].Benchmarks {
		pkg := benchmark.Package
		if !slices.Contains(suites[0].Benchmarks, benchmark) {
			continue
		}
		progress(i, len(suites[1].Benchmarks))
		both := [2]testbin.Binary{suites[0].Binaries[pkg], suites[1].Binaries[pkg]}
		if !compared[pkg] {
			same, err := build.SameTests(ctx, trees, both)
			if err != nil {
				return nil, err
			}
			if same {
				s.Unchanged = append(s.Unchanged, pkg)
			}
			compared[pkg] = true
		}
		if slices.Contains(s.Unchanged, pkg) {
			continue
		}
		pace, err := testbin.Calibrate(ctx, benchmark.Name, both[:]...)
		if err != nil {
			return nil, err
		}
		s.timed[benchmark.String()] = &paced{Benchmark: benchmark, pace: pace}
	}
	for side, suite := range suites {
		for _, benchmark := range suite.Benchmarks {
			if s.timed[benchmark.String()] != nil || !slices.Contains(suites[1-side].Benchmarks, benchmark) {
				s.names[side] = append(s.names[side], benchmark.String())
			}
		}
	}
	return s, nil
}

// runs returns how many each side gets in a layout: an even number from 2 to 12.
func (t *paced) runs() int {
	const sampleTime = 150 * time.Millisecond
	return 2 * min(max(int(sampleTime/t.pace.Wall/2), 1), 6)
}

// Estimate returns how many benchmarks will be timed, and about how long that takes at the least and at the most.
func (s *Suites) Estimate() (count int, least, most time.Duration) {
	const linkTime = 500 * time.Millisecond
	var side time.Duration
	packages := map[string]bool{}
	for _, t := range s.timed {
		side += time.Duration(t.runs()) * t.pace.Wall
		packages[t.Package] = true
	}
	layout := 2*side + time.Duration(len(packages))*linkTime
	first, last := time.Duration(checkpoints[0]), time.Duration(slices.Max(checkpoints))
	return len(s.timed), first * (layout + side), first*side + last*layout
}

// Link is Versus.Link.
func (s *Suites) Link(ctx context.Context, layout int, names []string) (Pair, error) {
	pair, byPackage := Pair{Names: s.names}, map[string][2]testbin.Binary{}
	for name, t := range s.timed {
		both, linked := byPackage[t.Package]
		if linked || names != nil && !slices.Contains(names, name) {
			continue
		}
		err := build.Both(func(side int) (err error) {
			both[side], err = s.trees[side].LinkTests(ctx, s.suites[side].Binaries[t.Package], layout)
			return err
		})
		if err != nil {
			return pair, err
		}
		byPackage[t.Package] = both
		pair.Programs = append(pair.Programs, both[0].Command[0], both[1].Command[0])
	}
	pair.Sample = func(ctx context.Context, name string) ([2]*benchfmt.Result, error) {
		return s.sample(ctx, s.timed[name], byPackage[s.timed[name].Package])
	}
	return pair, nil
}

// sample runs the sides in the order ABBA, and keeps the two pairs of runs with the median ratio.
// Up to the first checkpoint the new suite's own binary runs too, to show what the layout alone is worth.
func (s *Suites) sample(ctx context.Context, t *paced, sides [2]testbin.Binary) (samples [2]*benchfmt.Result, err error) {
	all := sides[:]
	if len(t.byLayout) < checkpoints[0] {
		all = append(all, s.suites[1].Binaries[t.Package])
	}
	runs, order := make([][]*benchfmt.Result, len(all)), rand.Perm(len(all))
	for range t.runs() {
		for _, i := range order {
			result, err := all[i].Run(ctx, t.Name, t.pace.Ops)
			if err != nil {
				return samples, err
			}
			runs[i] = append(runs[i], result)
		}
		slices.Reverse(order)
	}
	if len(all) > len(sides) {
		logs, half := stats.LogRatios(valuesOf(runs[1], results.Time), valuesOf(runs[2], results.Time)), t.runs()/2
		t.byLayout = append(t.byLayout, [2]float64{stats.Median(logs[:half]), stats.Median(logs[half:])})
	}
	logs := stats.LogRatios(valuesOf(runs[1], results.Time), valuesOf(runs[0], results.Time))
	ranked := rand.Perm(len(logs))
	slices.SortFunc(ranked, func(i, j int) int { return cmp.Compare(logs[i], logs[j]) })
	lower, upper := ranked[len(ranked)/2-1], ranked[len(ranked)/2]
	return [2]*benchfmt.Result{summarize(runs[0], lower, upper), summarize(runs[1], lower, upper)}, nil
}

func valuesOf(runs []*benchfmt.Result, unit string) (values []float64) {
	for _, run := range runs {
		if value, ok := run.Value(unit); ok {
			values = append(values, value)
		}
	}
	return values
}

// summarize returns the mean of the i-th run and the j-th. The runtime adds allocations
// of its own to some runs, so for those units it takes the least of all.
func summarize(runs []*benchfmt.Result, i, j int) *benchfmt.Result {
	summary := runs[i].Clone()
	summary.Values = nil
	for _, v := range runs[i].Values {
		value := stats.Median(valuesOf([]*benchfmt.Result{runs[i], runs[j]}, v.Unit))
		if v.Unit == results.Bytes || v.Unit == results.Allocs {
			value = slices.Min(valuesOf(runs, v.Unit))
		}
		if v.OrigUnit != "" {
			value *= v.OrigValue / v.Value
		}
		results.Add(summary, value, cmp.Or(v.OrigUnit, v.Unit))
	}
	return summary
}

// LayoutEffects returns the fraction by which a benchmark is slower in its slow layouts
// than in its fast ones, for those where that is far more than two halves of one layout differ.
func (s *Suites) LayoutEffects() map[string]float64 {
	effects := map[string]float64{}
	for name, t := range s.timed {
		var noise []float64
		for _, halves := range t.byLayout {
			noise = append(noise, math.Abs(halves[0]-halves[1]))
		}
		effect := min(quartileGap(t.byLayout, 0), quartileGap(t.byLayout, 1))
		if effect > 3*stats.Median(noise) {
			effects[name] = math.Expm1(effect)
		}
	}
	return effects
}

// quartileGap ranks the layouts by one half of their runs. It returns how far the slowest quarter is from
// the fastest in the other half, where noise that decided the ranking does not repeat.
func quartileGap(byLayout [][2]float64, ranking int) (mean float64) {
	sorted := slices.SortedFunc(slices.Values(byLayout), func(a, b [2]float64) int { return cmp.Compare(a[ranking], b[ranking]) })
	quarter := len(sorted) / 4
	for i := range quarter {
		mean += (sorted[len(sorted)-1-i][1-ranking] - sorted[i][1-ranking]) / float64(quarter)
	}
	return mean
}
