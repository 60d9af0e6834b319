package text

import (
	"fmt"
	"math"
	"strings"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// Bench returns a table for each workload, with each solver against the first and against its baseline.
func Bench(r *ladder.Results) string {
	var out strings.Builder
	var shown []stats.Ratio
	rounds := 0
	for _, w := range r.Workloads {
		ran := r.SolversWith(results.Time, w)
		table := Table{Headings: []string{"solver", "time/op", "ns/cell", "over " + ran[0], "parent", "over parent", "allocs/op"}}
		for _, solver := range ran {
			var overFirst stats.Ratio
			if solver != ran[0] {
				overFirst = r.SpeedUp(solver, ran[0], w)
			}
			step, typical := r.Step(solver, ran, w), func(unit string) float64 { return r.Typical(solver, unit, w) }
			table.Add(solver, Amount(typical(results.Time), results.Time), Number(1e9*typical(results.CellTime)), GainWithInterval(overFirst),
				Base(step.Base, step.Between), StepGain(step, GainWithInterval), Number(math.Round(typical(results.Allocs))))
			shown = append(shown, overFirst, step.Gain)
			rounds = max(rounds, len(r.Samples(solver, results.Time, w)))
		}
		fmt.Fprintf(&out, "%s\n%s\n", w.Name, table.Indented())
	}
	out.WriteString(Wrap(fmt.Sprintf("Times are medians of %d paired rounds. With 95%% confidence, "+
		"every interval in brackets contains its true ratio; "+
		"where one contains 1, the speed-up is shown as none. One op solves all of a workload's grids.", rounds)))
	for _, note := range Footnotes(shown...) {
		out.WriteString(Wrap(note))
	}
	fmt.Fprintf(&out, "Noise floor: %s in one round, from one solver against itself.\n", Percent(r.NoiseFloor))
	return out.String()
}

// Base names a solver's baseline, and any rungs in between that did not run.
func Base(base string, between []string) string {
	if len(between) == 0 {
		return base
	}
	return fmt.Sprintf("%s (via %s)", base, strings.Join(between, ", "))
}
