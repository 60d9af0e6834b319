package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/plain"
	"github.com/bfslab/bfslab/internal/measure/profiles"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// Describe puts a speed-up in words, with its interval. One that cannot be told
// from noise is "none".
func Describe(ratio stats.Ratio) string {
	if ratio.Rounds == 0 {
		return "-"
	}
	text := plain.Number(ratio.Median) + "×"
	if ratio.IsNone() {
		text = "none"
	}
	if ratio.HasInterval() {
		text += fmt.Sprintf(" (%s-%s)", plain.Number(ratio.Low), plain.Number(ratio.High))
	}
	return text
}

// Tables returns a table for each workload. Speed-ups are over the first solver.
func Tables(r *ladder.Results) string {
	var text strings.Builder
	base, rounds := r.Impls[0], 0
	for _, w := range r.Workloads {
		fmt.Fprintf(&text, "%s/family=%s/size=%d\n", w.Benchmark, w.Family, w.Size)
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "  solver\ttime/op\tns/cell\tover %s\tparent\tover parent\tallocs/op\n", base)
		for _, impl := range r.Impls {
			one, parent, overBase := []ladder.Workload{w}, ladder.Rung(impl).Parent, "-"
			if impl != base {
				overBase = Describe(r.SpeedUp(one, impl, base))
			}
			fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%s\t%s\t%.0f\n", impl, plain.Seconds(r.Median(w, impl, ladder.Time)),
				plain.Number(1e9*r.Median(w, impl, ladder.CellTime)), overBase, parent, Describe(r.SpeedUp(one, impl, parent)), r.Median(w, impl, ladder.Allocs))
			rounds = len(r.Samples(w, impl, ladder.Time))
		}
		table.Flush()
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "Medians of the paired rounds (%d). ", rounds)
	if rounds < stats.LeastRounds {
		fmt.Fprintf(&text, "Intervals need at least %d.\n", stats.LeastRounds)
	} else {
		text.WriteString("Speed-ups have their intervals in brackets.\n")
	}
	fmt.Fprintf(&text, "Noise floor: %.1f%%, from one solver against itself. A difference inside it is shown as none.\n", 100*r.NoiseFloor)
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
	fmt.Fprintf(&text, "Next: go tool pprof -top -cum %s\n\n", plain.ShellWord(path))
	return text.String()
}

// amount formats a value of a profile with its unit.
func amount(p *profiles.Profile, value int64) string {
	if p.IsMemory {
		return plain.Bytes(float64(value))
	}
	return fmt.Sprintf("%.2f s", float64(value)/1e9)
}
