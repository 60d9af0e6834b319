package page

import (
	"fmt"
	"strings"

	"github.com/bfslab/bfslab/internal/results/compare"
	"golang.org/x/perf/benchunit"
)

// ComparisonText returns the outcome of compare for a terminal.
func ComparisonText(o *compare.Outcome) string { return formatComparison(o, textStyle) }

// ComparisonMarkdown returns it for a pull request, with its warnings.
func ComparisonMarkdown(o *compare.Outcome) string { return formatComparison(o, markdownStyle) }

func formatComparison(o *compare.Outcome, s style) string {
	var rows [][]string
	var worse []string
	undecided := 0
	for _, r := range o.Rows {
		change, class, verdict := "from 0", benchunit.ClassOf(r.Unit), r.Verdict
		if r.Change != nil {
			change = fmt.Sprintf("%+.1f%%", *r.Change)
		}
		if verdict == compare.Undecided {
			undecided++
		} else if verdict == compare.Worse {
			worse = append(worse, r.Name+" in "+r.Unit)
		}
		rows = append(rows, []string{
			s.escape(r.Name), s.escape(r.Unit), benchunit.Scale(r.Old, class), benchunit.Scale(r.New, class),
			change, fmt.Sprintf("%.2g", r.P), fmt.Sprintf("%d+%d", r.OldSamples, r.NewSamples), s.verdict(string(verdict), verdict == compare.Worse),
		})
	}
	var text strings.Builder
	text.WriteString(s.table([]string{"benchmark", "unit", "old", "new", "change", "p", "samples", "verdict"}, rows))
	for _, warning := range o.Warnings {
		if s.markdown {
			fmt.Fprintf(&text, "\nWarning: %s.\n", s.escape(warning))
		}
	}
	text.WriteString(s.list("Only in the old file", o.OnlyOld) + s.list("Only in the new file", o.OnlyNew) + s.list("Regressions", worse))
	rule := fmt.Sprintf("beyond %g%% at p ≤ %.2g (5%% ÷ %d)", o.Threshold, o.Alpha, max(o.Comparisons, 1))
	if undecided > 0 {
		rule += fmt.Sprintf("; %d of %d rows are undecided, and need more samples", undecided, len(rows))
	}
	switch {
	case len(worse) > 0:
		fmt.Fprintf(&text, "\n%d worse %s.\n", len(worse), rule)
	case undecided > 0 || o.Unjudged != nil:
		fmt.Fprintf(&text, "\nNo verdict on regressions %s.\n", rule)
	default:
		fmt.Fprintf(&text, "\nNo regression %s.\n", rule)
	}
	return text.String()
}
