package page

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/words"
	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/measure/profiles"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// Tables returns a table for each workload. Speed-ups are over its first solver.
func Tables(r *ladder.Results) string {
	var text strings.Builder
	var shown []stats.Ratio
	rounds := 0
	for _, w := range r.Workloads {
		impls := slices.DeleteFunc(slices.Clone(r.Impls), func(impl string) bool { return len(r.Samples(w, impl, ladder.Time)) == 0 })
		over := func(impl, base string) string {
			if impl == base {
				return "-"
			}
			shown = append(shown, r.SpeedUp([]ladder.Workload{w}, impl, base))
			return words.WithInterval(shown[len(shown)-1])
		}
		var rows [][]string
		for _, impl := range impls {
			parent := ladder.Rung(impl).Parent
			rows = append(rows, []string{"  " + impl, plain.Seconds(r.Median(w, impl, ladder.Time)), plain.Number(1e9 * r.Median(w, impl, ladder.CellTime)),
				over(impl, impls[0]), parent, over(impl, parent), fmt.Sprintf("%.0f", r.Median(w, impl, ladder.Allocs))})
			rounds = max(rounds, len(r.Samples(w, impl, ladder.Time)))
		}
		fmt.Fprintf(&text, "%s\n%s\n", w,
			textStyle.table([]string{"  solver", "time/op", "ns/cell", "over " + impls[0], "parent", "over parent", "allocs/op"}, rows))
	}
	fmt.Fprintf(&text, "Times are medians of the paired rounds (%d). The intervals in brackets hold together at 95%%;\nwhere one holds 1, the speed-up is shown as none. One op solves all of a workload's grids.\n", rounds)
	for _, note := range words.Footnotes(shown) {
		fmt.Fprintln(&text, note)
	}
	fmt.Fprintf(&text, "Noise floor: %.1f%% in one round, from one solver against itself.\n", 100*r.NoiseFloor)
	return text.String()
}

// TopFunctions returns the head of the profile that is saved at path.
func TopFunctions(path string, p *profiles.Profile) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s in all\n", plain.Text(path), amount(p, p.Root.Total))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "flat\tflat%\tcum%\t  function")
	for _, f := range p.Top(10) {
		fmt.Fprintf(table, "%s\t%s\t%s\t  %s\n", amount(p, f.Flat), p.Share(f.Flat), p.Share(f.Cum), plain.Text(f.Name))
	}
	table.Flush()
	view := "-top -cum"
	if top := p.Top(1); p.Kind == "instructions" && len(top) > 0 {
		view = "-sample_index=branch-misses -list " + plain.ShellWord(regexp.QuoteMeta(top[0].Name[strings.LastIndex(top[0].Name, ".")+1:]))
		text.WriteString(sourceOfCounts(counts.Simulated) + "\n")
	}
	fmt.Fprintf(&text, "Next: go tool pprof %s %s\n\n", view, plain.ShellWord(path))
	return text.String()
}

// amount formats a value of a profile with its unit.
func amount(p *profiles.Profile, value int64) string {
	switch p.Kind {
	case "alloc_space":
		return plain.Bytes(float64(value))
	case "instructions":
		return plain.Number(float64(value)/1e6) + "M instructions"
	}
	return fmt.Sprintf("%.2f s", float64(value)/1e9)
}
