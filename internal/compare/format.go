package compare

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/bfslab/bfslab/internal/plain"
	"golang.org/x/perf/benchunit"
)

var headings = []string{"benchmark", "unit", "old", "new", "change", "p", "samples", "verdict"}

func (r Row) cells(escape func(string) string) []string {
	change, class := "from 0", benchunit.ClassOf(r.Unit)
	if r.Change != nil {
		change = fmt.Sprintf("%+.1f%%", *r.Change)
	}
	return []string{
		escape(r.Name), escape(r.Unit), benchunit.Scale(r.Old, class), benchunit.Scale(r.New, class),
		change, fmt.Sprintf("%.2g", r.P), fmt.Sprintf("%d+%d", r.OldSamples, r.NewSamples), string(r.Verdict),
	}
}

// Text returns the outcome for a terminal.
func (o *Outcome) Text() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(headings, "\t"))
	for _, row := range o.Rows {
		fmt.Fprintln(table, strings.Join(row.cells(plain.Text), "\t"))
	}
	table.Flush()
	return text.String() + o.summary(plain.Text)
}

// Markdown returns the outcome for a pull request.
func (o *Outcome) Markdown() string {
	var text strings.Builder
	fmt.Fprintf(&text, "| %s |\n|---|---|--:|--:|--:|--:|--:|---|\n", strings.Join(headings, " | "))
	for _, row := range o.Rows {
		if row.Verdict == Worse {
			row.Verdict = "**worse**"
		}
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row.cells(plain.Markdown), " | "))
	}
	for _, warning := range o.Warnings {
		fmt.Fprintf(&text, "\nWarning: %s.\n", plain.Markdown(warning))
	}
	return text.String() + o.summary(plain.Markdown)
}

func (o *Outcome) summary(escape func(string) string) string {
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
		if row.Verdict == Worse {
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
