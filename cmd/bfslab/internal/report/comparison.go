package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/plain"
	"github.com/bfslab/bfslab/internal/results/compare"
	"golang.org/x/perf/benchunit"
)

var comparisonHeadings = []string{"benchmark", "unit", "old", "new", "change", "p", "samples", "verdict"}

func cellsOf(r compare.Row, escape func(string) string) []string {
	change, class := "from 0", benchunit.ClassOf(r.Unit)
	if r.Change != nil {
		change = fmt.Sprintf("%+.1f%%", *r.Change)
	}
	return []string{
		escape(r.Name), escape(r.Unit), benchunit.Scale(r.Old, class), benchunit.Scale(r.New, class),
		change, fmt.Sprintf("%.2g", r.P), fmt.Sprintf("%d+%d", r.OldSamples, r.NewSamples), string(r.Verdict),
	}
}

// ComparisonText returns the outcome for a terminal.
func ComparisonText(o *compare.Outcome) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(comparisonHeadings, "\t"))
	for _, row := range o.Rows {
		fmt.Fprintln(table, strings.Join(cellsOf(row, plain.Text), "\t"))
	}
	table.Flush()
	return text.String() + summary(o, plain.Text)
}

// ComparisonMarkdown returns the outcome for a pull request.
func ComparisonMarkdown(o *compare.Outcome) string {
	var text strings.Builder
	fmt.Fprintf(&text, "| %s |\n|---|---|--:|--:|--:|--:|--:|---|\n", strings.Join(comparisonHeadings, " | "))
	for _, row := range o.Rows {
		if row.Verdict == compare.Worse {
			row.Verdict = "**worse**"
		}
		fmt.Fprintf(&text, "| %s |\n", strings.Join(cellsOf(row, plain.Markdown), " | "))
	}
	for _, warning := range o.Warnings {
		fmt.Fprintf(&text, "\nWarning: %s.\n", plain.Markdown(warning))
	}
	return text.String() + summary(o, plain.Markdown)
}

func summary(o *compare.Outcome, escape func(string) string) string {
	var text strings.Builder
	list := func(title string, names []string) {
		if len(names) > 0 {
			fmt.Fprintf(&text, "\n%s:\n\n", title)
		}
		for _, name := range names {
			fmt.Fprintf(&text, "- %s\n", escape(name))
		}
	}
	list("Only in the old file", o.OnlyOld)
	list("Only in the new file", o.OnlyNew)
	var worse []string
	for _, row := range o.Rows {
		if row.Verdict == compare.Worse {
			worse = append(worse, row.Name+" in "+row.Unit)
		}
	}
	list("Regressions", worse)
	found := "No regression"
	if len(worse) > 0 {
		found = fmt.Sprintf("%d worse", len(worse))
	}
	fmt.Fprintf(&text, "\n%s beyond %g%% at p ≤ %.2g (5%% ÷ %d).\n", found, o.Threshold, o.Alpha, max(o.Comparisons, 1))
	return text.String()
}
