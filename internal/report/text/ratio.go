package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// layoutBias is how far the place of its code can move a solver within one binary.
const layoutBias = 0.12

// Unclear stands for a speed-up whose interval holds 1.
const Unclear = "no clear difference"

// Factor puts a speed-up in words, whatever its interval: "2.1× faster" or "31× slower".
func Factor(speedUp float64) string {
	if speedUp < 1 {
		return Number(1/speedUp) + "× slower"
	}
	return Number(speedUp) + "× faster"
}

// Gain is Factor for a speed-up that is clear, and otherwise Unclear. A ratio with
// too few rounds for an interval has a question mark.
func Gain(ratio stats.Ratio) string {
	words := Factor(ratio.Estimate)
	switch {
	case ratio.Pairs == 0:
		return "-"
	case !ratio.HasInterval():
		return strings.Replace(words, "×", "×?", 1)
	case !ratio.Significant():
		return Unclear
	case isWithinLayoutBias(ratio):
		return words + "†"
	}
	return words
}

// ShortGain is Gain with "none" for Unclear.
func ShortGain(ratio stats.Ratio) string { return strings.Replace(Gain(ratio), Unclear, "none", 1) }

// GainWithInterval is ShortGain with the interval.
func GainWithInterval(ratio stats.Ratio) string {
	if !ratio.HasInterval() {
		return Gain(ratio)
	}
	low := ratio.Low
	high := ratio.High
	if ratio.Significant() && ratio.Estimate < 1 {
		low, high = 1/high, 1/low
	}
	return fmt.Sprintf("%s (%s-%s)", ShortGain(ratio), Number(low), Number(high))
}

func isWithinLayoutBias(ratio stats.Ratio) bool {
	return ratio.Significant() && max(ratio.Estimate, 1/ratio.Estimate) < 1+layoutBias
}

// Footnotes explain the marks that ratios get.
func Footnotes(ratios ...stats.Ratio) (notes []string) {
	const aim = 0.03
	var needed []int
	for _, r := range ratios {
		isUnclear := r.HasInterval() && !r.Significant()
		if isUnclear && r.RoundsToResolve(aim) > r.Pairs {
			needed = append(needed, r.RoundsToResolve(aim))
		}
	}
	if slices.ContainsFunc(ratios, func(r stats.Ratio) bool { return r.Pairs > 0 && !r.HasInterval() }) {
		notes = append(notes, fmt.Sprintf("? There are too few rounds for an interval, which needs at least %d.", stats.MinRounds))
	}
	if len(needed) > 0 {
		notes = append(notes, fmt.Sprintf("Ratios still uncertain by more than 3%%: %d. About %s rounds would decide them.",
			len(needed), Number(float64(slices.Max(needed)))))
	}
	if slices.ContainsFunc(ratios, isWithinLayoutBias) {
		notes = append(notes, fmt.Sprintf("† A difference under %.0f%% could be due to where the linker put the code.", 100*layoutBias))
	}
	return notes
}
