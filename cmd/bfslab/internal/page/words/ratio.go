// Package words says what results show. The terminal, the page and the published
// article all take their words from here, so they agree on what is a difference.
package words

import (
	"fmt"
	"math"
	"slices"

	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// layoutBias is how far the place of its code can move a solver within one binary.
const layoutBias = 0.12

// Unclear stands for a speed-up whose interval holds 1.
const Unclear = "no clear difference"

// Gain puts a speed-up in words: "2.1×", "31× slower" or Unclear. One with too
// few rounds for an interval has a question mark.
func Gain(ratio stats.Ratio) string {
	switch {
	case ratio.Rounds == 0:
		return "-"
	case !ratio.HasInterval():
		return times(ratio, "?")
	case !ratio.IsReal():
		return Unclear
	}
	return times(ratio, "") + layoutMark(ratio)
}

func times(ratio stats.Ratio, mark string) string {
	if ratio.Estimate < 1 {
		return plain.Number(1/ratio.Estimate) + "×" + mark + " slower"
	}
	return plain.Number(ratio.Estimate) + "×" + mark
}

// WithInterval is Gain with the interval, and "none" for Unclear.
func WithInterval(ratio stats.Ratio) string {
	if !ratio.HasInterval() {
		return Gain(ratio)
	}
	gain, low, high := times(ratio, ""), ratio.Low, ratio.High
	if !ratio.IsReal() {
		gain = "none"
	} else if ratio.Estimate < 1 {
		low, high = 1/high, 1/low
	}
	return fmt.Sprintf("%s (%s-%s)%s", gain, plain.Number(low), plain.Number(high), layoutMark(ratio))
}

func layoutMark(ratio stats.Ratio) string {
	if ratio.IsReal() && max(ratio.Estimate, 1/ratio.Estimate) < 1+layoutBias {
		return "†"
	}
	return ""
}

// Footnotes explain the marks that ratios get.
func Footnotes(ratios []stats.Ratio) (notes []string) {
	const aim = 0.03
	var needed []float64
	for _, r := range ratios {
		if r.HasInterval() && !r.IsReal() && r.RoundsToResolve(aim) > r.Rounds {
			needed = append(needed, float64(r.RoundsToResolve(aim)))
		}
	}
	if slices.ContainsFunc(ratios, func(r stats.Ratio) bool { return r.Rounds > 0 && !r.HasInterval() }) {
		notes = append(notes, fmt.Sprintf("? So few rounds cannot decide: intervals need at least %d.", stats.LeastRounds))
	}
	if len(needed) > 0 {
		notes = append(notes, fmt.Sprintf("These rounds cannot decide %d of the ratios to within 3%%. About %.0f rounds would decide half of them, and %.0f all.",
			len(needed), math.Ceil(stats.Median(needed)), slices.Max(needed)))
	}
	if slices.ContainsFunc(ratios, func(r stats.Ratio) bool { return layoutMark(r) != "" }) {
		notes = append(notes, fmt.Sprintf("† Where code lies in a binary is worth up to %.0f%%, and no rounds remove that. bfslab versus does.", 100*layoutBias))
	}
	return notes
}
