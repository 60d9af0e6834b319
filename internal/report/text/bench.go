package text

import (
	"fmt"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
)

// Bench returns a table for each workload, with each solver against the first and against its baseline.
func Bench(r ladder.Selection) string {
	var out strings.Builder
	var shown []stats.Ratio
	rounds := 0
	for _, w := range r.Workloads {
		steps := r.On(w).Steps(benchfile.Time)
		first := steps[0].Solver
		overFirst := map[string]stats.Ratio{}
		for _, s := range steps[1:] {
			overFirst[s.Solver] = s.Selection.SpeedUp(s.Solver, first)
		}
		for _, s := range steps {
			shown = append(shown, overFirst[s.Solver], s.Gain)
		}
		table := SolverTable("solver", steps, UnitColumn("time/op", benchfile.Time), UnitColumn("ns/cell", benchfile.CellTime),
			Column{"over " + first, func(s ladder.Step) string { return GainWithInterval(overFirst[s.Solver]) }},
			ParentColumn, GainColumn("over parent", GainWithInterval), UnitColumn("allocs/op", benchfile.Allocs))
		fmt.Fprintf(&out, "%s\n%s\n", w.Name, table.Indented())
		rounds = max(rounds, len(r.On(w).Samples(first, benchfile.Time)))
	}
	out.WriteString(Wrap(fmt.Sprintf("Times are medians of %d paired rounds. With 95%% confidence, "+
		"every interval in brackets contains its true ratio; "+
		"where one contains 1, the speed-up is shown as none. %s", rounds, OpSizes(r))))
	for _, note := range Footnotes(shown...) {
		out.WriteString(Wrap(note))
	}
	fmt.Fprintf(&out, "Noise floor: %s in one round, from one solver against itself.\n", Percent(r.NoiseFloor))
	return out.String()
}
