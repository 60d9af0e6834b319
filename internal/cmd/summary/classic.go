package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lists"
	"github.com/bfslab/bfslab/internal/report/text"
)

// classicSummary says what a run of bench/classic measured, shows benchstat's comparison of it and the costs, and says what won.
func classicSummary(r ladder.Selection, benchstat string) string {
	var problems, families []string
	for _, w := range r.Workloads {
		problems = lists.AppendNew(problems, w.Section())
		families = lists.AppendNew(families, describeFamily(w.Family))
	}
	out := text.Wrap(fmt.Sprintf("%s on the family %s. %s", strings.Join(problems, " and "), strings.Join(families, "; "), text.OpSizes(r)))
	out += "\nbenchstat compares the times; m is a thousandth of a second:\n\n" + benchstat + "\n"
	out += text.CostTable(r).String()
	for _, note := range explainMarks(text.CostGains(r)...) {
		out += text.Wrap(note)
	}
	out += "\n"
	for _, w := range r.Workloads {
		out += text.Wrap(fmt.Sprintf("Long %s searches, on one goroutine: %s", w.Section(), winner(r.On(w))))
	}
	return out + noiseWarning(r)
}

func describeFamily(name string) string {
	for _, family := range gen.Families() {
		if family.Name == name {
			return name + " (" + family.About + ")"
		}
	}
	return name
}

var tooFewRounds = fmt.Sprintf("it takes %d rounds to tell.", stats.MinRounds)

func hasEnoughRounds(r ladder.Selection, unit string) bool {
	solvers := r.SolversWith(unit)
	return len(solvers) > 0 && len(r.Samples(solvers[0], unit)) >= stats.MinRounds
}

// lowest returns the solver with the lowest median in a unit. Some solver must have that unit.
func lowest(r ladder.Selection, unit string) string {
	byMedian := func(a, b string) int { return cmp.Compare(r.Median(a, unit), r.Median(b, unit)) }
	return slices.MinFunc(r.SolversWith(unit), byMedian)
}

// winner names the solver with the lowest median time on a workload, and those that cannot be told from it.
func winner(r ladder.Selection) string {
	if !hasEnoughRounds(r, benchfile.Time) {
		return tooFewRounds
	}
	solvers := r.SolversWith(benchfile.Time)
	best := lowest(r, benchfile.Time)
	// The interval allows for this workload's rivals alone. A table's intervals allow for all its cells, and so are wider.
	rivals := len(solvers) - 1
	isClearlySlower := func(other string) bool {
		ratio := stats.PairedRatio(r.Samples(other, benchfile.Time), r.Samples(best, benchfile.Time), rivals)
		return ratio.Low > 1
	}
	if fastest := slices.DeleteFunc(solvers, isClearlySlower); len(fastest) > 1 {
		return strings.Join(fastest, " and ") + " are the fastest, and too close to tell apart."
	}
	return best + " is the fastest."
}

// noiseWarning is empty for a quiet run. It names the command that times the largest workloads in short turns.
func noiseWarning(r ladder.Selection) string {
	if !r.IsNoisy() {
		return ""
	}
	var families []string
	for _, w := range r.Workloads {
		families = lists.AppendNew(families, w.Family)
	}
	size := r.Workloads[len(r.Workloads)-1].Size
	warning := text.Wrap(fmt.Sprintf("Warning: the machine was noisy. Equal work differed by %s from one round to the next, "+
		"which can hide a difference. This takes shorter turns, and would settle it:", text.Percent(r.NoiseFloor)))
	return warning + text.EscapeLines(fmt.Sprintf("  bfslab bench --family %s --size %s --impl %s\n",
		text.ShellWord(strings.Join(families, ",")), size, text.ShellWord(strings.Join(r.SolversWith(benchfile.Time), ","))))
}
