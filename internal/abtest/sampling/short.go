package sampling

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// shortSampleTime is about how long a benchmark's short runs take in one layout, on both sides together.
const shortSampleTime = 200 * time.Millisecond

// shortRuns are a benchmark's runs alone, for a few milliseconds each, so that
// the machine's speed changes little between one side's run and the other's.
type shortRuns struct {
	times  oldnew.Pair[[]float64] // of an op, in each layout
	halves []halves               // likewise
	failed bool                   // the benchmark cannot run alone
}

// halves are the log ratio of new to old in the first half of a layout's runs, and in the second.
type halves struct{ first, second float64 }

// shortOps returns the number of ops in a short run. Both sides get the same, since the cost of an op can depend on it.
func shortOps(sides oldnew.Pair[*testbin.Benchmark]) int {
	const (
		usualRun   = 4e-3 // seconds
		longestRun = 50e-3
		// A benchmark that allocates runs until it has filled Go's least heap four times, so that it pays for its collections.
		enoughGarbage = 16 << 20
	)
	opTime := max(sides.Old.OpTime(), sides.New.OpTime())
	opBytes := max(benchfile.Value(sides.Old.Result, benchfile.Bytes), benchfile.Value(sides.New.Result, benchfile.Bytes))
	ops := usualRun / opTime
	if opBytes > 0 {
		ops = max(ops, min(enoughGarbage/opBytes, longestRun/opTime))
	}
	ordinaryOps := min(sides.Old.Result.Iters, sides.New.Result.Iters)
	return int(min(math.Ceil(ops), float64(ordinaryOps)))
}

// sample runs the sides of one layout, and keeps the old side's median time and the median ratio.
func (s *shortRuns) sample(ctx context.Context, sides oldnew.Pair[*testbin.Benchmark]) {
	times, ok := runInTurns(ctx, sides)
	if !ok {
		s.failed = ctx.Err() == nil
		return
	}
	logs := stats.LogRatios(times.New, times.Old)
	half := len(logs) / 2
	s.halves = append(s.halves, halves{stats.Median(logs[:half]), stats.Median(logs[half:])})
	old := stats.Median(times.Old)
	s.times.Old = append(s.times.Old, old)
	s.times.New = append(s.times.New, old*math.Exp(stats.Median(logs)))
}

// runInTurns makes short runs in the order ABBA, which cancels a steady drift, and returns their times for an op.
func runInTurns(ctx context.Context, sides oldnew.Pair[*testbin.Benchmark]) (times oldnew.Pair[[]float64], ok bool) {
	const mostRepeats = 6
	a := sides.Old
	b := sides.New
	if rand.IntN(2) == 0 {
		a, b = b, a
	}
	ops := shortOps(sides)
	timesOf := map[*testbin.Benchmark][]float64{}
	began := time.Now()
	for repeats := 0; repeats < mostRepeats && time.Since(began) < shortSampleTime; repeats++ {
		for _, side := range []*testbin.Benchmark{a, b, b, a} {
			alone, err := side.RunAlone(ctx, ops)
			if err != nil {
				return times, false
			}
			if hasTime := alone.OpTime() > 0; !hasTime {
				return times, false
			}
			timesOf[side] = append(timesOf[side], alone.OpTime())
		}
	}
	return oldnew.Pair[[]float64]{Old: timesOf[sides.Old], New: timesOf[sides.New]}, true
}

// agreeWith reports whether the short runs measure what the ordinary runs do: on each side an op takes
// about as long as in some ordinary run, and the ratio of the sides lies in the ordinary runs' interval.
func (s *shortRuns) agreeWith(ordinary oldnew.Pair[[]float64]) bool {
	if s.failed {
		return false
	}
	opsAgree := isNear(s.times.Old, ordinary.Old) && isNear(s.times.New, ordinary.New)
	interval := ratioOf(ordinary)
	ratio := ratioOf(s.times).Estimate
	ratiosAgree := interval.Low <= ratio && ratio <= interval.High
	return opsAgree && ratiosAgree
}

// isNear reports whether one side's short runs take within 25% of the time of some ordinary run.
func isNear(short, ordinary []float64) bool {
	const maxFactor = 1.25
	median := stats.Median(short)
	return slices.Min(ordinary)/maxFactor <= median && median <= slices.Max(ordinary)*maxFactor
}

// lieLowIn reports whether the short runs' ratio lies in the lowest quarter of the ordinary runs' interval.
func (s *shortRuns) lieLowIn(ordinary oldnew.Pair[[]float64]) bool {
	interval := ratioOf(ordinary)
	return ratioOf(s.times).Estimate < math.Sqrt(interval.Low*interval.Estimate)
}

// ratioOf returns new over old. Its interval is that of a single comparison, which is the narrowest.
func ratioOf(times oldnew.Pair[[]float64]) stats.Ratio {
	return stats.PairedRatio(times.New, times.Old, 1)
}

// layoutEffect returns the fraction by which the ratio is higher in some layouts than in
// others. It is 0 unless that is large, and far more than two halves of one layout differ.
func (s *shortRuns) layoutEffect() float64 {
	const large = 0.15
	if len(s.halves) < checkpoints[0] {
		return 0
	}
	// The layouts are ranked by one half and measured by the other, in which noise that decided the ranking does not repeat.
	ranked := slices.SortedFunc(slices.Values(s.halves), func(a, b halves) int { return cmp.Compare(a.first, b.first) })
	var measured, noise []float64
	for _, h := range ranked {
		measured = append(measured, h.second)
		noise = append(noise, math.Abs(h.first-h.second))
	}
	quarter := len(ranked) / 4
	effect := stats.Median(measured[len(ranked)-quarter:]) - stats.Median(measured[:quarter])
	if effect <= max(math.Log1p(large), 3*stats.Median(noise)) {
		return 0
	}
	return math.Expm1(effect)
}
