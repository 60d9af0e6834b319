package sampling

import (
	"context"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile"
	"golang.org/x/perf/benchfmt"
)

// This file times Go benchmarks. Ordinary runs say what is true, but they are long, and so
// too noisy to resolve a few percent. Short runs add the precision, where they agree:
//
//  1. Each side gets six ordinary runs, in turns. They give every name and unit.
//  2. A time that they decide is done.
//  3. Any other benchmark gets short runs, alone, for as long as those agree with the ordinary runs.
//  4. Whatever is left gets more ordinary runs, and goes back to step 2.

// ordinaryCheckpoints are the numbers of ordinary runs after which a benchmark may be settled.
var ordinaryCheckpoints = []int{6, 12, 24}

// benchmarkCheckpoints is how often a benchmark may be judged, by either kind of run.
var benchmarkCheckpoints = len(ordinaryCheckpoints) + len(checkpoints)

// A benchmark is a benchmark that both sides have, with its samples.
type benchmark struct {
	benchfile.Pair[*testbin.Benchmark]
	ordinary                      benchfile.Pair[[]*benchfmt.Result]
	short                         shortRuns
	ordinarySampler, shortSampler sampler
	unsteady                      *testbin.Benchmark // the side that some ordinary run lacked, or nil
}

// A LayoutEffect is the fraction by which a benchmark's new time against its old differs between layouts, and repeats in each.
type LayoutEffect struct {
	*testbin.Benchmark
	Fraction float64
}

// guessCosts gives the samplers a cost before they have taken a sample. One link, and one ordinary run, serve all of a binary's benchmarks.
func guessCosts(all []*benchmark) {
	const linkTime = 500 * time.Millisecond // for both sides
	benchmarksIn := map[*testbin.Binary]int{}
	for _, b := range all {
		benchmarksIn[b.New.Binary]++
	}
	for _, b := range all {
		shareOf := func(cost time.Duration) time.Duration { return cost / time.Duration(benchmarksIn[b.New.Binary]) }
		b.ordinarySampler.cost = shareOf(linkTime + b.Old.Wall + b.New.Wall)
		b.shortSampler.cost = shareOf(linkTime) + shortSampleTime
	}
}

// Benchmarks times some benchmarks, whose first ordinary run is made already.
// With an error, the outcome is that of the samples so far.
func (v *Versus) Benchmarks(ctx context.Context, pairs []benchfile.Pair[*testbin.Benchmark]) (*gate.Outcome, error) {
	var all []*benchmark
	runs := ordinaryRuns{}
	for _, pair := range pairs {
		all = append(all, v.newBenchmark(pair, runs))
	}
	guessCosts(all)
	err := v.takeRuns(ctx, all)
	outcome := gate.Paired(v.plan(all), v.Files, v.Threshold, benchmarkCheckpoints)
	for _, b := range all {
		if b.unsteady != nil {
			outcome.Refuse(b.unsteady.Unsteady())
		}
		if effect := b.short.layoutEffect(); effect > 0 {
			v.LayoutEffects = append(v.LayoutEffects, LayoutEffect{b.New, effect})
		}
	}
	return outcome, err
}

func (v *Versus) newBenchmark(pair benchfile.Pair[*testbin.Benchmark], runs ordinaryRuns) *benchmark {
	b := &benchmark{Pair: pair}
	v.record(&b.ordinary, pair.Old.Result, pair.New.Result)
	linkers := benchfile.MapPair(pair, func(side *testbin.Benchmark) *Linker { return &side.Link })
	b.ordinarySampler = sampler{linkers: linkers, taken: 1, isNeeded: true, checkpoints: ordinaryCheckpoints}
	b.ordinarySampler.take = func(ctx context.Context, programs benchfile.Pair[string]) error {
		return v.takeOrdinary(ctx, b, programs, runs)
	}
	b.shortSampler = sampler{linkers: linkers, checkpoints: checkpoints}
	b.shortSampler.take = func(ctx context.Context, programs benchfile.Pair[string]) error {
		b.short.sample(ctx, benchfile.Pair[*testbin.Benchmark]{Old: b.Old.Under(programs.Old), New: b.New.Under(programs.New)})
		b.shortSampler.isNeeded = !b.short.failed
		return ctx.Err()
	}
	v.rows = append(v.rows, []*sampler{&b.ordinarySampler, &b.shortSampler})
	return b
}

func (v *Versus) takeRuns(ctx context.Context, all []*benchmark) error {
	var ordinary, short []*sampler
	for _, b := range all {
		ordinary, short = append(ordinary, &b.ordinarySampler), append(short, &b.shortSampler)
	}
	for _, runs := range ordinaryCheckpoints {
		if err := v.sampleUpTo(ctx, runs, ordinary); err != nil {
			return err
		}
		v.plan(all)
		for _, layouts := range checkpoints {
			if err := v.sampleUpTo(ctx, layouts, short); err != nil {
				return err
			}
			v.plan(all)
		}
	}
	return nil
}

// plan decides which kinds of run each benchmark still needs, and returns the samples that its row rests on so far.
func (v *Versus) plan(all []*benchmark) []gate.Samples {
	var ordinary, short []gate.Samples
	for _, b := range all {
		ordinary = append(ordinary, gate.Samples{Results: b.ordinary, Runs: "ordinary"})
		short = append(short, gate.Samples{Results: b.ordinary, Times: b.short.times, Runs: "short"})
	}
	byOrdinary := gate.Paired(ordinary, v.Files, v.Threshold, benchmarkCheckpoints).Timed
	byShort := gate.Paired(short, v.Files, v.Threshold, benchmarkCheckpoints).Timed
	chosen := slices.Clone(ordinary)
	for i, b := range all {
		plan := b.planTime(byOrdinary[i], byShort[i], v.Threshold/100)
		b.ordinarySampler.isNeeded = b.unsteady == nil && (plan.needsOrdinary || byOrdinary[i].HasUndecidedUnit())
		b.shortSampler.isNeeded = plan.needsShort
		if plan.restsOnShort {
			chosen[i] = short[i]
		}
	}
	return chosen
}

// A timePlan says which kind of run a benchmark's time rests on so far, and which kinds it still needs.
type timePlan struct{ restsOnShort, needsOrdinary, needsShort bool }

// planTime is given the rows that each kind of run would make.
func (b *benchmark) planTime(ordinary, short gate.Timed, threshold float64) timePlan {
	isDecided := func(timed gate.Timed) bool {
		return !timed.Ratio.Spans(1+threshold) && !timed.Ratio.Spans(1-threshold)
	}
	times := benchfile.MapPair(b.ordinary, func(runs []*benchfmt.Result) []float64 { return benchfile.Values(runs, benchfile.Time) })
	switch {
	case ordinary.Time == nil || b.unsteady != nil || isDecided(ordinary):
		return timePlan{}
	case !b.short.failed && len(b.short.times.New) < checkpoints[0]:
		return timePlan{needsShort: true}
	case !b.short.agreeWith(times):
		return timePlan{needsOrdinary: true}
	}
	// Short runs cannot see a late cost, so they do not clear a benchmark whose ordinary runs hint at such a cost.
	mayHideCost := ordinary.Ratio.Estimate > 1+threshold && b.short.lieLowIn(times) && short.Time.Verdict != gate.Worse
	restsOnShort := short.Ratio.Margin() < ordinary.Ratio.Margin() && !mayHideCost
	return timePlan{restsOnShort: restsOnShort, needsOrdinary: !restsOnShort, needsShort: !isDecided(short)}
}

// ordinaryRuns has the results of each program that has run, by its path. One run serves all its benchmarks.
type ordinaryRuns map[string][]*testbin.Benchmark

// takeOrdinary adds the benchmark's results from an ordinary run of each program.
func (v *Versus) takeOrdinary(ctx context.Context, b *benchmark, programs benchfile.Pair[string], runs ordinaryRuns) (err error) {
	order, paths := b.Both(), map[*testbin.Benchmark]string{b.Old: programs.Old, b.New: programs.New}
	if b.ordinarySampler.taken%2 == 0 { // the sides take turns to go first
		slices.Reverse(order)
	}
	found := map[*testbin.Benchmark]*testbin.Benchmark{}
	for _, side := range order {
		if _, hasRun := runs[paths[side]]; !hasRun {
			if runs[paths[side]], err = side.Run(ctx, paths[side]); err != nil {
				return err
			}
		}
		if found[side] = testbin.Find(runs[paths[side]], side.Name); found[side] == nil {
			b.unsteady, b.ordinarySampler.isNeeded = side, false
			return nil
		}
	}
	v.record(&b.ordinary, found[b.Old].Result, found[b.New].Result)
	return nil
}
