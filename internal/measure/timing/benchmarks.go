package timing

import (
	"cmp"
	"context"
	"fmt"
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

// BenchmarkPairs are the Go benchmarks that both sides have.
type BenchmarkPairs struct {
	Pairs     []Pair   // those that need timing
	Unchanged []string // packages whose two binaries are the same, and need none

	timed []*benchmarkPair
}

// A benchmarkPair is a [Pair] of one Go benchmark in two test binaries.
type benchmarkPair struct {
	sides       [2]*testbin.Benchmark
	calibration testbin.Calibration
	// byLayout has the new side's log time over that in its first binary,
	// in the first half of a layout's runs and in the second.
	byLayout [][2]float64
}

func (p *benchmarkPair) Packages() [2]string {
	return [2]string{p.sides[0].Package, p.sides[1].Package}
}

// NewBenchmarkPairs calibrates those of some benchmarks that need timing, and calls progress between them.
func NewBenchmarkPairs(ctx context.Context, trees build.Sides, benchmarks [][2]*testbin.Benchmark, progress func(done, total int)) (s BenchmarkPairs, err error) {
	isSame := map[[2]string]bool{}
	for i, sides := range benchmarks {
		progress(i, len(benchmarks))
		p := &benchmarkPair{sides: sides}
		if _, known := isSame[p.Packages()]; !known {
			isSame[p.Packages()], err = trees.SameTests(ctx, p.Packages())
		}
		if err != nil {
			return s, err
		}
		if isSame[p.Packages()] {
			s.Unchanged = results.AppendNew(s.Unchanged, sides[1].Package)
			continue
		}
		p.calibration, err = testbin.Calibrate(ctx, sides)
		if err != nil {
			return s, err
		}
		s.Pairs, s.timed = append(s.Pairs, p), append(s.timed, p)
	}
	return s, nil
}

// runs returns how many each side gets in a layout: an even number from 2 to 12.
func (p *benchmarkPair) runs() int {
	const sampleTime = 100 * time.Millisecond
	return 2 * min(max(int(sampleTime/p.calibration.Wall/2), 1), 6)
}

// Estimate returns about how long the Pairs take to time, at the least and at the most.
func (s BenchmarkPairs) Estimate() (least, most time.Duration) {
	const linkTime = 500 * time.Millisecond
	var timePerSide time.Duration
	packages := map[[2]string]bool{}
	for _, p := range s.timed {
		timePerSide += time.Duration(p.runs()) * p.calibration.Wall
		packages[p.Packages()] = true
	}
	timePerLayout := 2*timePerSide + time.Duration(len(packages))*linkTime
	least = time.Duration(checkpoints[0]) * (timePerLayout + timePerSide) // see Sample for the third run
	return least, least + time.Duration(slices.Max(checkpoints)-checkpoints[0])*timePerLayout
}

// Sample runs the sides in the order ABBA, and keeps the two pairs of runs with the median ratio.
// Up to the first checkpoint the new side's first binary runs too, to show what the layout alone is worth.
func (p *benchmarkPair) Sample(ctx context.Context, programs [2]string) (samples [2]*benchfmt.Result, err error) {
	all := []testbin.Benchmark{*p.sides[0], *p.sides[1]}
	for side := range all {
		all[side].Command = []string{programs[side]}
	}
	if len(p.byLayout) < checkpoints[0] {
		all = append(all, *p.sides[1])
	}
	runs, order := make([][]*benchfmt.Result, len(all)), rand.Perm(len(all))
	for range p.runs() {
		for _, i := range order {
			result, err := all[i].Run(ctx, p.calibration.Ops)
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
		p.byLayout = append(p.byLayout, [2]float64{stats.Median(logs[:len(logs)/2]), stats.Median(logs[len(logs)/2:])})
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

// LayoutWarnings returns a warning for each benchmark that layout alone moves far.
func (s BenchmarkPairs) LayoutWarnings() (warnings []string) {
	for _, p := range s.timed {
		if effect := p.layoutEffect(); effect > 0 {
			warnings = append(warnings, fmt.Sprintf("layout alone moves %s by %.0f%%: the same code is that much slower "+
				"in its slow layouts than in its fast ones; bfslab count --bench --old is not affected", p.sides[1], 100*effect))
		}
	}
	return warnings
}

// layoutEffect returns the fraction by which the benchmark is slower in its slow layouts than in its
// fast ones. It is 0 unless that is large, and far more than two halves of one layout differ.
func (p *benchmarkPair) layoutEffect() float64 {
	const large = 0.15
	var noise []float64
	for _, halves := range p.byLayout {
		noise = append(noise, math.Abs(halves[0]-halves[1]))
	}
	effect := min(quartileGap(p.byLayout, 0), quartileGap(p.byLayout, 1))
	if effect <= max(math.Log1p(large), 3*stats.Median(noise)) {
		return 0
	}
	return math.Expm1(effect)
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
