package main

import (
	"fmt"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// conclusion says what a run of bench/classic measured, shows benchstat's comparison of it, and concludes.
func conclusion(r ladder.Selection, benchstat string) string {
	var problems, families []string
	for _, w := range r.Workloads {
		problems, families = results.AppendNew(problems, w.Section()), results.AppendNew(families, w.Family)
	}
	out := text.Wrap(fmt.Sprintf("%s on the family %s. %s", strings.Join(problems, " and "), strings.Join(families, ", "), text.OpSizes(r)))
	out += "\nbenchstat compares the times; m is a thousandth of a second:\n\n" + benchstat + "\n"
	out += text.Wrap(text.CostCaption) + "\n" + text.CostTable(r).String() + "\n"
	for _, sentence := range text.Advice(r) {
		out += text.Wrap("- " + sentence)
	}
	var gains []stats.Ratio
	ran := r.SolversWith(results.Time)
	for _, step := range r.Steps(results.Time) {
		gains = append(gains, step.Gain, r.SpeedUp(step.Solver, ran[0]))
	}
	for _, note := range explainMarks(gains...) {
		out += text.Wrap(note)
	}
	return out + "\n" + text.Wrap(text.Fastest(r, ran))
}
