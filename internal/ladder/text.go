package ladder

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/bfslab/bfslab/internal/plain"
	"github.com/bfslab/bfslab/internal/stats"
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

// WriteText writes a table for each workload. Speed-ups are over the first solver.
func (r *Results) WriteText(output io.Writer) error {
	var text strings.Builder
	base, rounds := r.Impls[0], 0
	for _, w := range r.Workloads {
		fmt.Fprintf(&text, "%s/family=%s/size=%d\n", w.Problem, w.Family, w.Size)
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "  solver\ttime/op\tns/cell\tover %s\tparent\tover parent\tallocs/op\n", base)
		for _, impl := range r.Impls {
			one, parent, overBase := []Workload{w}, Rung(impl).Parent, "-"
			if impl != base {
				overBase = Describe(r.SpeedUp(one, impl, base))
			}
			fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%s\t%s\t%.0f\n", impl, plain.Seconds(r.Median(w, impl, Time)),
				plain.Number(1e9*r.Median(w, impl, CellTime)), overBase, parent, Describe(r.SpeedUp(one, impl, parent)), r.Median(w, impl, Allocs))
			rounds = len(r.Samples(w, impl, Time))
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
	_, err := io.WriteString(output, text.String())
	return err
}
