package timing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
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

// A benchmark is one that both sides have, with its samples.
type benchmark struct {
	results.Pair[*testbin.Benchmark]
	ordinary compare.Samples
	short    shortRuns
	unsteady string // why it cannot be judged, if some ordinary run lacked it
	plan
}

// A plan says which kind of run a benchmark's time rests on so far, and which kinds it still needs.
type plan struct{ restsOnShort, needsOrdinary, needsShort bool }

// Estimate returns about how much longer Benchmarks takes, at the least and at the most.
func Estimate(pairs []results.Pair[*testbin.Benchmark]) (least, most time.Duration) {
	const linkTime = 250 * time.Millisecond
	var ordinary time.Duration
	short := time.Duration(len(pairs)) * shortSampleTime
	for _, binary := range binariesOf(pairs) {
		ordinary, short = ordinary+binary.Wall+linkTime, short+linkTime
	}
	least = time.Duration(slices.Min(ordinaryCheckpoints)-1) * ordinary
	return least, time.Duration(slices.Max(ordinaryCheckpoints)-1)*ordinary + time.Duration(slices.Max(checkpoints))*short
}

// Benchmarks times some benchmarks, whose first ordinary run is made already.
// With an error, the outcome is that of the samples so far.
func (v *Versus) Benchmarks(ctx context.Context, pairs []results.Pair[*testbin.Benchmark]) (*compare.Outcome, error) {
	var all []*benchmark
	for _, pair := range pairs {
		b := &benchmark{Pair: pair, plan: plan{needsOrdinary: true}}
		v.record(&b.ordinary, pair.Old.Result, pair.New.Result)
		all = append(all, b)
	}
	err := v.takeRuns(ctx, all)
	outcome := v.judge(all)
	for _, b := range all {
		if b.unsteady != "" {
			outcome.Refuse(b.unsteady)
		}
		if effect := b.short.layoutEffect(); effect > 0 {
			outcome.Warnings = append(outcome.Warnings, fmt.Sprintf("layout alone moves %s by %.0f%%: new against old differs that much "+
				"between layouts, and repeats in each; bfslab count --bench --old is not affected", b.New, 100*effect))
		}
	}
	return outcome, err
}

func (v *Versus) takeRuns(ctx context.Context, all []*benchmark) error {
	for _, ordinaryRuns := range ordinaryCheckpoints {
		if err := v.takeOrdinaryRuns(ctx, all, ordinaryRuns); err != nil {
			return err
		}
		v.judge(all)
		for _, layouts := range checkpoints {
			if err := v.takeShortRuns(ctx, all, layouts); err != nil {
				return err
			}
			v.judge(all)
		}
	}
	return nil
}

// judge gives each benchmark a new plan, and returns the outcome so far.
func (v *Versus) judge(all []*benchmark) *compare.Outcome {
	paired := func(samples []compare.Samples) *compare.Outcome {
		return compare.Paired(samples, v.Files, v.Threshold, len(ordinaryCheckpoints)+len(checkpoints))
	}
	var ordinary, short []compare.Samples
	for _, b := range all {
		ordinary = append(ordinary, compare.Samples{Results: b.ordinary.Results, Runs: "ordinary"})
		short = append(short, compare.Samples{Results: b.ordinary.Results, Times: b.short.times, Runs: "short"})
	}
	byOrdinary, byShort := paired(ordinary).Timed, paired(short).Timed
	chosen := slices.Clone(ordinary)
	for i, b := range all {
		b.plan = b.planTime(byOrdinary[i], byShort[i], v.Threshold/100)
		b.needsOrdinary = b.needsOrdinary || byOrdinary[i].HasUndecidedUnit()
		if b.restsOnShort {
			chosen[i] = short[i]
		}
	}
	return paired(chosen)
}

// planTime returns the plan for a benchmark's time, from the rows that each kind of run would give.
func (b *benchmark) planTime(ordinary, short compare.Timed, threshold float64) plan {
	isDecided := func(timed compare.Timed) bool {
		return !timed.Ratio.Spans(1+threshold) && !timed.Ratio.Spans(1-threshold)
	}
	times := results.MapPair(b.ordinary.Results, func(runs []*benchfmt.Result) []float64 { return results.Values(runs, results.Time) })
	switch {
	case ordinary.Time == nil || b.unsteady != "" || isDecided(ordinary):
		return plan{}
	case !b.short.failed && len(b.short.times.New) < checkpoints[0]:
		return plan{needsShort: true}
	case !b.short.agreeWith(times):
		return plan{needsOrdinary: true}
	}
	// Short runs cannot see a late cost, so they do not clear a benchmark whose ordinary runs hint at one.
	mayHideCost := ordinary.Ratio.Estimate > 1+threshold && b.short.lieLowIn(times) && short.Time.Verdict != compare.Worse
	restsOnShort := short.Ratio.Margin() < ordinary.Ratio.Margin() && !mayHideCost
	return plan{restsOnShort: restsOnShort, needsOrdinary: !restsOnShort, needsShort: !isDecided(short)}
}

// takeOrdinaryRuns runs binaries until each benchmark that needs ordinary runs has had the planned number.
func (v *Versus) takeOrdinaryRuns(ctx context.Context, all []*benchmark, planned int) error {
	for {
		needy := where(all, func(b *benchmark) bool {
			return b.needsOrdinary && b.unsteady == "" && len(b.ordinary.Results.New) < planned
		})
		if len(needy) == 0 {
			return nil
		}
		done := len(needy[0].ordinary.Results.New)
		v.Progress("ordinary runs", done, planned)
		err := withBinaries(ctx, needy, func(binaries []*testbin.Binary, paths map[*testbin.Binary]string) (err error) {
			if done%2 == 1 { // the sides take turns to go first
				slices.Reverse(binaries)
			}
			found := map[*testbin.Binary][]*testbin.Benchmark{}
			for _, binary := range binaries {
				found[binary], err = binary.Run(ctx, paths[binary])
				if err != nil {
					return err
				}
			}
			v.recordOrdinary(needy, found)
			return nil
		})
		if err != nil {
			return err
		}
	}
}

func (v *Versus) recordOrdinary(benchmarks []*benchmark, found map[*testbin.Binary][]*testbin.Benchmark) {
	for _, b := range benchmarks {
		now := results.MapPair(b.Pair, func(side *testbin.Benchmark) *testbin.Benchmark { return testbin.Find(found[side.Binary], side.Name) })
		switch {
		case now.New == nil:
			b.unsteady = b.New.Unsteady()
		case now.Old == nil:
			b.unsteady = b.Old.Unsteady()
		default:
			v.record(&b.ordinary, now.Old.Result, now.New.Result)
		}
	}
}

// takeShortRuns samples each benchmark that needs short runs, up to the planned number of layouts.
func (v *Versus) takeShortRuns(ctx context.Context, all []*benchmark, planned int) error {
	for {
		needy := where(all, func(b *benchmark) bool { return b.needsShort && !b.short.failed && len(b.short.times.New) < planned })
		if len(needy) == 0 {
			return nil
		}
		v.Progress("short runs", len(needy[0].short.times.New), planned)
		err := withBinaries(ctx, needy, func(_ []*testbin.Binary, paths map[*testbin.Binary]string) error {
			for _, b := range needy {
				b.short.sample(ctx, results.MapPair(b.Pair, func(side *testbin.Benchmark) *testbin.Benchmark { return side.Under(paths[side.Binary]) }))
			}
			return nil
		})
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
	}
}

// withBinaries links the binaries of some benchmarks in a new layout, and passes them to use.
func withBinaries(ctx context.Context, benchmarks []*benchmark, use func([]*testbin.Binary, map[*testbin.Binary]string) error) error {
	var pairs []results.Pair[*testbin.Benchmark]
	for _, b := range benchmarks {
		pairs = append(pairs, b.Pair)
	}
	binaries := binariesOf(pairs)
	var linkers []Linker
	for _, binary := range binaries {
		linkers = append(linkers, binary.Link)
	}
	return inNewLayout(ctx, linkers, func(linked []string) error {
		paths := map[*testbin.Binary]string{}
		for i, binary := range binaries {
			paths[binary] = linked[i]
		}
		return use(binaries, paths)
	})
}

// binariesOf returns the binaries that hold some benchmarks, in the order of their first run.
func binariesOf(pairs []results.Pair[*testbin.Benchmark]) (binaries []*testbin.Binary) {
	for _, pair := range pairs {
		binaries = results.AppendNew(binaries, pair.New.Binary, pair.Old.Binary)
	}
	return testbin.InTurns(binaries)
}

func where(all []*benchmark, holds func(*benchmark) bool) []*benchmark {
	return slices.DeleteFunc(slices.Clone(all), func(b *benchmark) bool { return !holds(b) })
}
