package sampling

import (
	"context"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"golang.org/x/perf/benchfmt"
)

// ordinaryCheckpoints are the numbers of ordinary runs after which a benchmark may be settled.
var ordinaryCheckpoints = []int{6, 12, 24}

// benchmarkCheckpoints is how often a benchmark may be judged, by either kind of run.
var benchmarkCheckpoints = len(ordinaryCheckpoints) + len(checkpoints)

// A benchmark is a benchmark that both sides have, with its samples.
type benchmark struct {
	oldnew.Pair[*testbin.Benchmark]
	ordinary                      oldnew.Pair[[]*benchfmt.Result]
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

// Benchmarks times some Go benchmarks, whose first ordinary run is made already.
// With an error, the outcome is that of the samples so far.
func (v *Versus) Benchmarks(ctx context.Context, pairs []oldnew.Pair[*testbin.Benchmark]) (*gate.Outcome, error) {
	var all []*benchmark
	runs := ordinaryRuns{}
	for _, pair := range pairs {
		all = append(all, v.newBenchmark(pair, runs))
	}
	guessCosts(all)
	err := v.takeRuns(ctx, all)

	var judged []gate.Samples
	for _, b := range all {
		judged = append(judged, b.judgedSamples(v.planTime(b, len(all))))
	}
	outcome := gate.Paired(judged, v.Files, v.Threshold, benchmarkCheckpoints)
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

func (v *Versus) newBenchmark(pair oldnew.Pair[*testbin.Benchmark], runs ordinaryRuns) *benchmark {
	b := &benchmark{Pair: pair}
	v.record(&b.ordinary, oldnew.Map(pair, resultOf))
	linkers := oldnew.Map(pair, func(side *testbin.Benchmark) *Linker { return &side.Link })
	b.ordinarySampler = sampler{linkers: linkers, taken: 1, isNeeded: true, checkpoints: ordinaryCheckpoints}
	b.ordinarySampler.take = func(ctx context.Context, programs oldnew.Pair[string]) error {
		return v.takeOrdinary(ctx, b, programs, runs)
	}
	b.shortSampler = sampler{linkers: linkers, take: b.takeShort, checkpoints: checkpoints}
	v.rows = append(v.rows, []*sampler{&b.ordinarySampler, &b.shortSampler})
	return b
}

func resultOf(b *testbin.Benchmark) *benchfmt.Result { return b.Result }

// ordinarySamples are what the ordinary runs alone give the gate.
func (b *benchmark) ordinarySamples() gate.Samples {
	return gate.Samples{Results: b.ordinary, Runs: "ordinary"}
}

// judgedSamples are what the benchmark's rows rest on. Every unit but the time comes from the ordinary runs.
func (b *benchmark) judgedSamples(plan timePlan) gate.Samples {
	if plan.restsOnShort {
		return gate.Samples{Results: b.ordinary, Times: b.short.times, Runs: "short"}
	}
	return b.ordinarySamples()
}

// takeRuns goes through the checkpoints, and asks the stopping rule at each.
func (v *Versus) takeRuns(ctx context.Context, all []*benchmark) error {
	var ordinary, short []*sampler
	for _, b := range all {
		ordinary = append(ordinary, &b.ordinarySampler)
		short = append(short, &b.shortSampler)
	}
	for _, runs := range ordinaryCheckpoints {
		if err := v.sampleUpTo(ctx, runs, ordinary); err != nil {
			return err
		}
		v.planBenchmarks(all)
		for _, layouts := range checkpoints {
			if err := v.sampleUpTo(ctx, layouts, short); err != nil {
				return err
			}
			v.planBenchmarks(all)
		}
	}
	return nil
}

// takeShort adds the short runs of one layout.
func (b *benchmark) takeShort(ctx context.Context, programs oldnew.Pair[string]) error {
	b.short.sample(ctx, oldnew.Pair[*testbin.Benchmark]{Old: b.Old.Under(programs.Old), New: b.New.Under(programs.New)})
	b.shortSampler.isNeeded = !b.short.failed
	return ctx.Err()
}

// ordinaryRuns has the results of each program that has run, by its path. One run serves all its benchmarks.
type ordinaryRuns map[string][]*testbin.Benchmark

// find returns a benchmark as the ordinary run of a program gave it, or nil. It makes that run if need be.
func (runs ordinaryRuns) find(ctx context.Context, b *testbin.Benchmark, program string) (*testbin.Benchmark, error) {
	if _, hasRun := runs[program]; !hasRun {
		found, err := b.Run(ctx, program)
		if err != nil {
			return nil, err
		}
		runs[program] = found
	}
	return testbin.Find(runs[program], b.Name), nil
}

// takeOrdinary adds the benchmark's results from an ordinary run of each program.
func (v *Versus) takeOrdinary(ctx context.Context, b *benchmark, programs oldnew.Pair[string], runs ordinaryRuns) error {
	order := b.Both()
	if b.ordinarySampler.taken%2 == 0 { // the sides take turns to go first
		slices.Reverse(order)
	}
	programOf := map[*testbin.Benchmark]string{b.Old: programs.Old, b.New: programs.New}
	results := map[*testbin.Benchmark]*benchfmt.Result{}
	for _, side := range order {
		found, err := runs.find(ctx, side, programOf[side])
		if err != nil {
			return err
		}
		if found == nil {
			b.unsteady = side
			b.ordinarySampler.isNeeded = false
			return nil
		}
		results[side] = found.Result
	}
	v.record(&b.ordinary, oldnew.Pair[*benchfmt.Result]{Old: results[b.Old], New: results[b.New]})
	return nil
}
