package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
)

// TimeVerdict returns the words for the verdict on paired times. They are promised.
func TimeVerdict(timed compare.Timed) string {
	if timed.Time == nil {
		return "no time"
	}
	return map[compare.Verdict]string{
		compare.Better: "faster", compare.Worse: "slower", compare.Same: "within the threshold", compare.Undecided: "cannot tell",
	}[timed.Time.Verdict]
}

// Comparison returns old against new, for a terminal or in Markdown. sides names the two.
func Comparison(o *compare.Outcome, sides results.Pair[string], markdown bool) string {
	tableOf := map[compare.Kind]func(*compare.Outcome) (Table, string){
		compare.OfFiles: filesTable, compare.OfPairs: pairsTable, compare.OfCounts: countsTable,
	}
	table, rule := tableOf[o.Kind](o)
	out, escape := table.String(), Escape
	if markdown {
		out, escape = table.Markdown(), EscapeMarkdown
	}
	switch {
	case len(o.Rows) == 0 && o.Refusals == nil:
		out, rule = "The edit cannot have changed these benchmarks.\n", ""
	case len(o.Rows) == 0:
		out, rule = "Nothing was compared.\n", ""
	}
	list := func(title string, items []string) {
		if len(items) > 0 {
			out += fmt.Sprintf("\n%s:\n\n- %s\n", escape(title), joined(items, escape, "\n- "))
		}
	}
	var worse []string
	for _, row := range o.Rows {
		if row.Verdict == compare.Worse {
			worse = append(worse, row.Name+" in "+row.Unit)
		}
	}
	if markdown { // whoever reads a pull request does not see standard error
		list("Warnings", o.Warnings)
	}
	list("Not timed, since the two test binaries are the same, and can read no file", o.Unchanged)
	list("Only in "+sides.Old, o.OnlyOld)
	list("Only in "+sides.New, o.OnlyNew)
	list("Regressions", worse)

	found, undecided := "No regression", o.Undecided()
	switch {
	case len(worse) == 1:
		found = "1 regression"
	case len(worse) > 1:
		found = fmt.Sprintf("%d regressions", len(worse))
	case undecided > 0 || o.Refusals != nil:
		found = "No verdict on regressions"
	}
	if undecided > 0 && o.Kind == compare.OfFiles {
		rule += fmt.Sprintf("; undecided, for want of samples: %d", undecided)
	} else if undecided > 0 {
		rule += fmt.Sprintf("; cannot tell: %d", undecided)
	}
	return out + fmt.Sprintf("\nFrom %s to %s:\n%s beyond %g%%%s.\n", escape(sides.Old), escape(sides.New), found, o.Threshold, rule)
}

func change(row compare.Row) string {
	if row.Change == nil {
		return "from 0"
	}
	return Change(*row.Change / 100)
}

func filesTable(o *compare.Outcome) (table Table, rule string) {
	table.Headings = []string{"benchmark", "unit", "old", "new", "change", "p", "samples", "verdict"}
	for _, r := range o.Rows {
		samples := fmt.Sprintf("%d+%d", r.OldSamples, r.NewSamples)
		table.Add(r.Name, r.Unit, Amount(r.Old, r.Unit), Amount(r.New, r.Unit), change(r), Number(r.P), samples, string(r.Verdict))
	}
	return table, fmt.Sprintf(" at p ≤ %s (5%% ÷ %d)", Number(o.Alpha), max(o.Comparisons, 1))
}

func countsTable(o *compare.Outcome) (table Table, rule string) {
	table.Headings = []string{"benchmark", "unit", "old", "new", "change", "verdict"}
	for _, r := range o.Rows {
		table.Add(r.Name, r.Unit, Number(r.Old), Number(r.New), change(r), cmp.Or(string(r.Verdict), "-"))
	}
	return table, " in instructions"
}

func pairsTable(o *compare.Outcome) (table Table, rule string) {
	table.Headings = []string{"benchmark", "old", "new", "change", "interval", "layouts", "B/op", "allocs/op", "verdict"}
	for _, timed := range o.Timed {
		old, new, by, interval := "-", "-", "-", "-"
		if r := timed.Time; r != nil {
			old, new, by = Amount(r.Old, r.Unit), Amount(r.New, r.Unit), change(*r)
		}
		if timed.Ratio.HasInterval() {
			interval = Change(timed.Ratio.Low-1) + " to " + Change(timed.Ratio.High-1)
		}
		verdict := TimeVerdict(timed)
		for _, other := range timed.Others {
			if other.Verdict == compare.Same {
				continue
			}
			verdict += fmt.Sprintf("; %s %s", other.Unit, other.Verdict)
			if other.Unit != results.Bytes && other.Unit != results.Allocs {
				verdict += " (" + oldToNew(other) + ")"
			}
		}
		layouts := strings.TrimSpace(fmt.Sprint(timed.Layouts, " ", timed.Runs))
		table.Add(timed.Name, old, new, by, interval, layouts, oldToNew(timed.Other(results.Bytes)), oldToNew(timed.Other(results.Allocs)), verdict)
	}
	return table, ", with 95% confidence for all rows together"
}

// oldToNew writes a row's medians, or only one where they read the same.
func oldToNew(row compare.Row) string {
	if row.Unit == "" {
		return "-"
	}
	return strings.Join(slices.Compact([]string{Amount(row.Old, row.Unit), Amount(row.New, row.Unit)}), " → ")
}
