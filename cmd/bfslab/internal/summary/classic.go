package main

import (
	"fmt"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/words"
	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

var classicFive = []string{"list", "slice", "ring", "bitset", "singlepass"}

// conclusion says what a run of bench/classic shows, over all its workloads.
func conclusion(r *ladder.Results) string {
	mean := func(impl, unit string) (mean float64) {
		for _, w := range r.Workloads {
			mean += r.Median(w, impl, unit) / float64(len(r.Workloads))
		}
		return mean
	}
	each := func(impls []string, figure func(impl string) string) string {
		var figures []string
		for _, impl := range impls {
			figures = append(figures, impl+" "+figure(impl))
		}
		return strings.Join(figures, ", ")
	}
	overList := func(impl string) string { return inWords(r.SpeedUp(r.Workloads, impl, "list")) }
	allocations := func(impl string) string { return words.Whole(mean(impl, ladder.Allocs)) }
	peak := func(impl string) string { return plain.Bytes(mean(impl, ladder.Peak)) }
	retained := func(impl string) string { return plain.Bytes(mean(impl, ladder.Retained)) }
	bitsOverRing := r.SpeedUp(r.Workloads, "bitset", "ring")

	text := "An op solves four grids. The figures below are means of Fire and Doors.\n\n"
	text += wrap("Time, against list: " + each(classicFive[1:], overList) + ".")
	text += wrap("Allocations in an op: " + each(classicFive, allocations) + ".")
	text += wrap("Memory, as the peak heap (peak-B), which counts garbage until it is collected: " + each(classicFive, peak) + ".")
	text += wrap(fmt.Sprintf("bitset's point is its memory: with a bit for each cell it retains %s, where ring retains %s. Its time, against ring: %s.",
		retained("bitset"), retained("ring"), inWords(bitsOverRing)))
	if gain := words.Gain(bitsOverRing); strings.ContainsAny(gain, "†?") {
		text += wrap(strings.Join(words.Footnotes([]stats.Ratio{bitsOverRing}), " "))
	}
	return text + "\n"
}

// inWords is words.Gain that also says "faster".
func inWords(ratio stats.Ratio) string {
	gain := words.Gain(ratio)
	if gain != words.Unclear && ratio.Estimate >= 1 {
		gain += " faster"
	}
	return gain
}
