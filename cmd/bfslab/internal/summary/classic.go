package main

import (
	"fmt"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
)

// conclusion says what a run of bench/classic shows, over all its workloads.
func conclusion(r ladder.Selection) string {
	var times, allocations, peaks []string
	for _, solver := range ladder.ClassicFive {
		times = append(times, solver+" "+text.Gain(r.SpeedUp(solver, "list")))
		allocations = append(allocations, solver+" "+text.Median(r, solver, results.Allocs))
		peaks = append(peaks, solver+" "+text.Median(r, solver, results.Peak))
	}
	bitsOverRing := r.SpeedUp("bitset", "ring")

	out := "An op solves four grids. The figures below are means of Fire and Doors.\n\n"
	out += text.Wrap("Time, against list: " + strings.Join(times[1:], ", ") + ".")
	out += text.Wrap("Allocations in an op: " + strings.Join(allocations, ", ") + ".")
	out += text.Wrap("Memory, as the peak heap (peak-B), which counts garbage until it is collected: " + strings.Join(peaks, ", ") + ".")
	out += text.Wrap(fmt.Sprintf("bitset's point is its memory: with a bit for each cell it retains %s, where ring retains %s. "+
		"Its time, against ring: %s.",
		text.Median(r, "bitset", results.Retained), text.Median(r, "ring", results.Retained), text.Gain(bitsOverRing)))
	for _, note := range explainMarks(bitsOverRing) {
		out += text.Wrap(note)
	}
	return out + "\n"
}
