package report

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
	var worse, undecided []string
	for _, r := range o.Rows {
		change, class, verdict := "from 0", benchunit.ClassOf(r.Unit), r.Verdict
		if r.Change != nil {
			change = fmt.Sprintf("%+.1f%%", *r.Change)
		}
		if r.Undecided {
			verdict, undecided = compare.Undecided, append(undecided, r.Name+" in "+r.Unit)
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
	found := "No regression"
	if len(worse) > 0 {
		found = fmt.Sprintf("%d worse", len(worse))
	} else if o.Unjudged != nil {
		found = "No verdict on regressions"
	}
	if len(undecided) > 0 {
		fmt.Fprintf(&text, "\nUndecided: %d of %d rows. More samples would tell.", len(undecided), len(rows))
	}
	fmt.Fprintf(&text, "\n%s beyond %g%% at p ≤ %.2g (5%% ÷ %d).\n", found, o.Threshold, o.Alpha, max(o.Comparisons, 1))
	return text.String()
}
