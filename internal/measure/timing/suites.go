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

	trees build.Sides
	names Names
	timed map[string]*paced // those that both sides have
}

// A paced benchmark is one that has been calibrated.
type paced struct {
	sides [2]*testbin.Benchmark
	pace  testbin.Pace
	// byLayout has the new side's log time over that in its first binary,
	// in the first half of a layout's runs and in the second.
	byLayout [][2]float64
}

// packagesOf returns the two that a benchmark is in. They differ if it has moved.
func packagesOf(sides [2]*testbin.Benchmark) [2]string {
	return [2]string{sides[0].Package, sides[1].Package}
}

// NewSuites calibrates those of some benchmarks that need timing, and calls progress between them.
func NewSuites(ctx context.Context, trees build.Sides, benchmarks [][2]*testbin.Benchmark, progress func(done, total int)) (*Suites, error) {
	s := &Suites{trees: trees, timed: map[string]*paced{}}
	isSame := map[[2]string]bool{}
	for i, sides := range benchmarks {
		progress(i, len(benchmarks))
		if slices.Contains(sides[:], nil) {
			s.names.add(cmp.Or(sides[:]...).String(), sides[0] != nil, sides[1] != nil)
			continue
		}
		if _, known := isSame[packagesOf(sides)]; !known {
			same, err := trees.SameTests(ctx, sides)
			if err != nil {
				return nil, err
			}
			isSame[packagesOf(sides)] = same
		}
		if isSame[packagesOf(sides)] {
			s.Unchanged = results.AppendNew(s.Unchanged, sides[1].Package)
			continue
		}
		pace, err := testbin.Calibrate(ctx, sides)
		if err != nil {
			return nil, err
		}
		name := sides[1].String()
		s.timed[name] = &paced{sides: sides, pace: pace}
		s.names.add(name, true, true)
	}
	return s, nil
}

// runs returns how many each side gets in a layout: an even number from 2 to 12.
func (t *paced) runs() int {
	const sampleTime = 100 * time.Millisecond
	return 2 * min(max(int(sampleTime/t.pace.Wall/2), 1), 6)
}

// Estimate returns how many benchmarks will be timed, and about how long that takes at the least and at the most.
func (s *Suites) Estimate() (count int, least, most time.Duration) {
	const linkTime = 500 * time.Millisecond
	var side time.Duration
	packages := map[[2]string]bool{}
	for _, t := range s.timed {
		side += time.Duration(t.runs()) * t.pace.Wall
		packages[packagesOf(t.sides)] = true
	}
	layout := 2*side + time.Duration(len(packages))*linkTime
	first, last := time.Duration(checkpoints[0]), time.Duration(slices.Max(checkpoints))
	return len(s.timed), first * (layout + side), first*side + last*layout
}

// Link is a [LinkFunc].
func (s *Suites) Link(ctx context.Context, layout int, names []string) (Pair, error) {
	pair, programs := Pair{Names: s.names}, map[[2]string][2]string{}
	for name, t := range s.timed {
		both, linked := programs[packagesOf(t.sides)]
		if linked || names != nil && !slices.Contains(names, name) {
			continue
		}
		err := s.trees.Each(func(side int, tree *build.Tree) (err error) {
			both[side], err = tree.LinkTests(ctx, t.sides[side].Package, layout)
			return err
		})
		if err != nil {
			return pair, err
		}
		programs[packagesOf(t.sides)] = both
		pair.Programs = append(pair.Programs, both[:]...)
	}
	pair.Sample = func(ctx context.Context, name string) ([2]*benchfmt.Result, error) {
		t := s.timed[name]
		return t.sample(ctx, programs[packagesOf(t.sides)])
	}
	return pair, nil
}

// sample runs the sides in the order ABBA, and keeps the two pairs of runs with the median ratio.
// Up to the first checkpoint the new side's first binary runs too, to show what the layout alone is worth.
func (t *paced) sample(ctx context.Context, programs [2]string) (samples [2]*benchfmt.Result, err error) {
	all := []testbin.Benchmark{*t.sides[0], *t.sides[1]}
	for side := range all {
		all[side].Command = []string{programs[side]}
	}
	if len(t.byLayout) < checkpoints[0] {
		all = append(all, *t.sides[1])
	}
	runs, order := make([][]*benchfmt.Result, len(all)), rand.Perm(len(all))
	for range t.runs() {
		for _, i := range order {
			result, err := all[i].Run(ctx, t.pace.Ops)
			if err != nil {
				return samples, err
			}
			runs[i] = append(runs[i], result)
		}
		slices.Reverse(order)
	}
	newTimes := results.Values(runs[1], results.Time)
	if len(all) > len(programs) {
		logs := stats.LogRatios(newTimes, results.Values(runs[2], results.Time))
		t.byLayout = append(t.byLayout, [2]float64{stats.Median(logs[:len(logs)/2]), stats.Median(logs[len(logs)/2:])})
	}
	logs := stats.LogRatios(newTimes, results.Values(runs[0], results.Time))
	ranked := rand.Perm(len(logs))
	slices.SortFunc(ranked, func(i, j int) int { return cmp.Compare(logs[i], logs[j]) })
	lower, upper := ranked[len(ranked)/2-1], ranked[len(ranked)/2]
	return [2]*benchfmt.Result{summarize(runs[0], lower, upper), summarize(runs[1], lower, upper)}, nil
}

// summarize returns the mean of the i-th run and the j-th, with the least allocations of all.
func summarize(runs []*benchfmt.Result, i, j int) *benchfmt.Result {
	summary := runs[i].Clone()
	summary.Values = nil
	for _, v := range runs[i].Values {
		value := stats.Median(results.Values([]*benchfmt.Result{runs[i], runs[j]}, v.Unit))
		if v.Unit == results.Bytes || v.Unit == results.Allocs {
			value = results.Min(runs, v.Unit)
		}
		if v.OrigUnit != "" {
			value *= v.OrigValue / v.Value
		}
		results.Add(summary, value, cmp.Or(v.OrigUnit, v.Unit))
	}
	return summary
}

// LayoutEffects returns the fraction by which a benchmark is slower in its slow layouts
// than in its fast ones, for those where that is large, and far more than two halves of one layout differ.
func (s *Suites) LayoutEffects() map[string]float64 {
	const large = 0.15
	effects := map[string]float64{}
	for name, t := range s.timed {
		var noise []float64
		for _, halves := range t.byLayout {
			noise = append(noise, math.Abs(halves[0]-halves[1]))
		}
		effect := min(quartileGap(t.byLayout, 0), quartileGap(t.byLayout, 1))
		if effect > max(math.Log1p(large), 3*stats.Median(noise)) {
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
