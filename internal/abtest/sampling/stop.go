package sampling

import (
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// This file is the stopping rule: at a checkpoint, it says which samplers are still needed.
// It takes no samples and gives no verdicts. The package comment has the reasons.

// planRows stops each row that is settled. Every row has samples by now.
func (v *Versus) planRows(rows []*row) {
	hasUndecidedUnit := gate.HaveUndecidedUnits(samplesOf(rows), v.Files, v.Threshold, len(checkpoints))
	for i, r := range rows {
		ratio, _ := gate.TimeRatio(r.samples.JudgedTimes(), len(rows)*len(checkpoints))
		if !hasUndecidedUnit[i] && v.isSettled(ratio) {
			r.isNeeded = false
		}
	}
}

// isSettled wants more than a verdict: the user also needs
// to know the change in time to 2.5%, or a large change to an eighth of it.
func (v *Versus) isSettled(ratio stats.Ratio) bool {
	change := max(ratio.Estimate, 1/ratio.Estimate) - 1
	isPrecise := ratio.Margin() <= max(0.025, change/8)
	return isPrecise && gate.TimeVerdict(ratio, v.Threshold) != gate.Undecided
}

// planBenchmarks decides which kinds of run each benchmark still needs.
func (v *Versus) planBenchmarks(all []*benchmark) {
	var ordinary []gate.Samples
	for _, b := range all {
		ordinary = append(ordinary, b.ordinarySamples())
	}
	hasUndecidedUnit := gate.HaveUndecidedUnits(ordinary, v.Files, v.Threshold, benchmarkCheckpoints)
	for i, b := range all {
		plan := v.planTime(b, len(all))
		wantsOrdinary := plan.needsOrdinary || hasUndecidedUnit[i]
		b.ordinarySampler.isNeeded = wantsOrdinary && b.unsteady == nil
		b.shortSampler.isNeeded = plan.needsShort
	}
}

// A timePlan says which kind of run a benchmark's time rests on so far, and which kinds it still needs.
type timePlan struct{ restsOnShort, needsOrdinary, needsShort bool }

// planTime is for one of so many benchmarks.
func (v *Versus) planTime(b *benchmark, benchmarks int) timePlan {
	comparisons := benchmarks * benchmarkCheckpoints
	ordinaryTimes := b.ordinarySamples().JudgedTimes()
	ordinary, hasTime := gate.TimeRatio(ordinaryTimes, comparisons)
	awaitsShortRuns := !b.short.failed && len(b.short.times.New) < checkpoints[0]
	switch {
	case !hasTime || b.unsteady != nil || v.isDecided(ordinary):
		return timePlan{}
	case awaitsShortRuns:
		return timePlan{needsShort: true}
	case !b.short.agreeWith(ordinaryTimes):
		return timePlan{needsOrdinary: true}
	}

	short, _ := gate.TimeRatio(b.short.times, comparisons) // every short run that is kept has a time
	looksSlower := ordinary.Estimate > 1+v.Threshold/100
	hintsAtLateCost := looksSlower && b.short.lieLowIn(ordinaryTimes)
	mayHideCost := hintsAtLateCost && gate.TimeVerdict(short, v.Threshold) != gate.Worse
	restsOnShort := short.Margin() < ordinary.Margin() && !mayHideCost
	return timePlan{restsOnShort: restsOnShort, needsOrdinary: !restsOnShort, needsShort: !v.isDecided(short)}
}

// isDecided reports whether an interval lies wholly inside the threshold, or wholly beyond it.
func (v *Versus) isDecided(ratio stats.Ratio) bool {
	return !ratio.Spans(1+v.Threshold/100) && !ratio.Spans(1-v.Threshold/100)
}
