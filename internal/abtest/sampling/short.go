package sampling

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// shortSampleTime is about how long a benchmark's short runs take in one layout, on both sides together.
const shortSampleTime = 200 * time.Millisecond

// shortRuns are a benchmark's runs alone, for a few milliseconds each, so that
// the machine's speed changes little between one side's run and the other's.
type shortRuns struct {
	times  benchfile.Pair[[]float64] // of an op, in each layout
	halves []halves                  // likewise
	failed bool                      // the benchmark cannot run alone
}

// halves are the log ratio of new to old in the first half of a layout's runs, and in the second.
type halves struct{ first, second float64 }

// shortOps returns the number of ops in a short run. Both sides get the same, since the cost of an op can depend on it.
func shortOps(sides benchfile.Pair[*testbin.Benchmark]) int {
	// A benchmark that allocates runs until it has filled Go's least heap four times, so that it pays for its collections.
	const usualRun, longestRun, enoughGarbage = 4e-3, 50e-3, 16 << 20
	opTime := max(sides.Old.OpTime(), sides.New.OpTime())
	ops := usualRun / opTime
	if bytes := max(benchfile.Value(sides.Old.Result, benchfile.Bytes), benchfile.Value(sides.New.Result, benchfile.Bytes)); bytes > 0 {
		ops = max(ops, min(enoughGarbage/bytes, longestRun/opTime))
	}
	return int(min(math.Ceil(ops), float64(min(sides.Old.Result.Iters, sides.New.Result.Iters))))
}

// sample runs the sides of one layout in the order ABBA, and keeps the old side's median time and the median ratio.
func (s *shortRuns) sample(ctx context.Context, sides benchfile.Pair[*testbin.Benchmark]) {
	const mostRuns = 12
	ops, order := shortOps(sides), sides.Both()
	if rand.IntN(2) == 0 {
		slices.Reverse(order)
	}
	times := map[*testbin.Benchmark][]float64{}
	for runs, began := 0, time.Now(); runs%2 == 1 || runs < mostRuns && time.Since(began) < shortSampleTime; runs++ {
		for _, side := range order {
			alone, err := side.RunAlone(ctx, ops)
			if err != nil || !(alone.OpTime() > 0) {
				s.failed = ctx.Err() == nil
				return
			}
			times[side] = append(times[side], alone.OpTime())
		}
		slices.Reverse(order)
	}
	logs := stats.LogRatios(times[sides.New], times[sides.Old])
	s.halves = append(s.halves, halves{stats.Median(logs[:len(logs)/2]), stats.Median(logs[len(logs)/2:])})
	old := stats.Median(times[sides.Old])
	s.times.Old = append(s.times.Old, old)
	s.times.New = append(s.times.New, old*math.Exp(stats.Median(logs)))
}

// agreeWith reports whether the short runs measure what the ordinary runs do: on each side an op takes
// about as long as in some ordinary run, and the ratio of the sides lies in the ordinary runs' interval.
func (s *shortRuns) agreeWith(ordinary benchfile.Pair[[]float64]) bool {
	const maxFactor = 1.25
	if s.failed {
		return false
	}
	isNear := func(short, ordinary []float64) bool {
		return slices.Min(ordinary)/maxFactor <= stats.Median(short) && stats.Median(short) <= slices.Max(ordinary)*maxFactor
	}
	interval, ratio := ratioOf(ordinary), ratioOf(s.times).Estimate
	return isNear(s.times.Old, ordinary.Old) && isNear(s.times.New, ordinary.New) && interval.Low <= ratio && ratio <= interval.High
}

// lieLowIn reports whether the short runs' ratio lies in the lowest quarter of the ordinary runs' interval.
func (s *shortRuns) lieLowIn(ordinary benchfile.Pair[[]float64]) bool {
	interval := ratioOf(ordinary)
	return ratioOf(s.times).Estimate < math.Sqrt(interval.Low*interval.Estimate)
}

// ratioOf returns new over old. Its interval is that of a single comparison, which is the narrowest.
func ratioOf(times benchfile.Pair[[]float64]) stats.Ratio {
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
		measured, noise = append(measured, h.second), append(noise, math.Abs(h.first-h.second))
	}
	quarter := len(ranked) / 4
	effect := stats.Median(measured[len(ranked)-quarter:]) - stats.Median(measured[:quarter])
	if effect <= max(math.Log1p(large), 3*stats.Median(noise)) {
		return 0
	}
	return math.Expm1(effect)
}
