package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/benchfile"
)

// TimeVerdict returns the words for the verdict on paired times. They are promised.
func TimeVerdict(timed gate.Timed) string {
	if timed.Time == nil {
		return "no time"
	}
	return map[gate.Verdict]string{
		gate.Better: "faster", gate.Worse: "slower", gate.Same: "within the threshold", gate.Undecided: "cannot tell",
	}[timed.Time.Verdict]
}

// Comparison returns old against new, for a terminal or in Markdown. sides names the two.
func Comparison(o *gate.Outcome, sides benchfile.Pair[string], markdown bool) string {
	tableOf := map[gate.Kind]func(*gate.Outcome) Table{
		gate.OfFiles: filesTable, gate.OfPairs: pairsTable, gate.OfCounts: countsTable,
	}
	table := tableOf[o.Kind](o)
	out, escape := table.String(), Escape
	if markdown {
		out, escape = table.Markdown(), EscapeMarkdown
	}
	switch {
	case len(o.Rows) == 0 && o.Refusals == nil:
		out = "The edit cannot have changed the benchmarks that both sides have.\n"
	case len(o.Rows) == 0:
		out = "Nothing was compared.\n"
	}
	list := func(title string, items []string) {
		if len(items) > 0 {
			out += fmt.Sprintf("\n%s:\n\n- %s\n", escape(title), joined(items, escape, "\n- "))
		}
	}
	var worse []string
	for _, row := range o.Rows {
		if row.Verdict == gate.Worse {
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

	return out + fmt.Sprintf("\nFrom %s to %s:\n%s%s.\n", escape(sides.Old), escape(sides.New), finding(o), otherFindings(o))
}

// finding says whether there are regressions, and claims no more than was tested. The test
// is of a change from zero. Only the estimate is held against the threshold.
func finding(o *gate.Outcome) string {
	threshold := fmt.Sprintf("%g%%", o.Threshold)
	var test, regressions string
	switch o.Kind {
	case gate.OfFiles:
		test = fmt.Sprintf(" at p ≤ %s (5%% ÷ %d)", Number(o.Alpha), max(o.Comparisons, 1))
		regressions = fmt.Sprintf(": worse%s, by an estimate of over %s", test, threshold)
	case gate.OfPairs:
		test = ", with 95% confidence for all rows together"
		regressions = fmt.Sprintf(": worse with 95%% confidence, by an estimate of over %s", threshold)
	case gate.OfCounts:
		test = " in instructions"
		regressions = " beyond " + threshold + test
	}
	switch {
	case o.Regressions == 1:
		return "1 regression" + regressions
	case o.Regressions > 1:
		return fmt.Sprintf("%d regressions%s", o.Regressions, regressions)
	case o.Tally().MayBeWorse > 0 || o.Refusals != nil:
		return "No verdict on regressions beyond " + threshold
	case len(o.Rows) == 0:
		return "No regression beyond " + threshold
	}
	return "No regression beyond " + threshold + test
}

// otherFindings counts the improvements and the undecided lines.
func otherFindings(o *gate.Outcome) (text string) {
	add := func(title string, count int) {
		if count > 0 {
			text += fmt.Sprintf("; %s: %d", title, count)
		}
	}
	tally := o.Tally()
	add("improvements", tally.Improvements)
	add("no worse, and perhaps better", tally.MayBeBetter)
	if o.Kind == gate.OfFiles {
		add("undecided, for want of samples", tally.MayBeWorse)
	} else {
		add("cannot tell", tally.MayBeWorse)
	}
	return text
}

func change(row gate.Row) string {
	if row.Change == nil {
		return "from 0"
	}
	return Change(*row.Change / 100)
}

func filesTable(o *gate.Outcome) (table Table) {
	table.Headings = []string{"benchmark", "unit", "old", "new", "change", "p", "samples", "verdict"}
	for _, r := range o.Rows {
		samples := fmt.Sprintf("%d+%d", r.OldSamples, r.NewSamples)
		table.Add(r.Name, r.Unit, Amount(r.Old, r.Unit), Amount(r.New, r.Unit), change(r), Number(r.P), samples, string(r.Verdict))
	}
	return table
}

// countsTable has only the instructions. Misses can differ by tens of percent between two builds of equal code.
func countsTable(o *gate.Outcome) (table Table) {
	table.Headings = []string{"benchmark", "unit", "old", "new", "change", "verdict"}
	for _, r := range o.Rows {
		if r.Verdict != gate.NotJudged {
			table.Add(r.Name, r.Unit, Number(r.Old), Number(r.New), change(r), string(r.Verdict))
		}
	}
	return table
}

func pairsTable(o *gate.Outcome) (table Table) {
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
			if other.Verdict == gate.Same {
				continue
			}
			verdict += fmt.Sprintf("; %s %s", other.Unit, other.Verdict)
			if other.Unit != benchfile.Bytes && other.Unit != benchfile.Allocs {
				verdict += " (" + oldToNew(other) + ")"
			}
		}
		layouts := strings.TrimSpace(fmt.Sprint(timed.Layouts, " ", timed.Runs))
		table.Add(timed.Name, old, new, by, interval, layouts, oldToNew(timed.Other(benchfile.Bytes)), oldToNew(timed.Other(benchfile.Allocs)), verdict)
	}
	return table
}

// oldToNew writes a row's medians, or only one where they read the same.
func oldToNew(row gate.Row) string {
	if row.Unit == "" {
		return "-"
	}
	return strings.Join(slices.Compact([]string{Amount(row.Old, row.Unit), Amount(row.New, row.Unit)}), " → ")
}
