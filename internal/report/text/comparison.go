package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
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
func Comparison(o *gate.Outcome, sides oldnew.Pair[string], markdown bool) string {
	layOut := Table.String
	escape := escaper(Escape)
	if markdown {
		layOut = Table.Markdown
		escape = EscapeMarkdown
	}
	var out string
	switch {
	case len(o.Rows) > 0:
		out = layOut(tableOf(o))
	case o.Refusals == nil:
		out = "The edit cannot have changed the benchmarks that both sides have.\n"
	default:
		out = "Nothing was compared.\n"
	}
	if markdown { // whoever reads a pull request does not see standard error
		out += escape.list("Warnings", o.Warnings)
	}
	out += escape.list("Not timed, since the two test binaries are the same, and can read no file", o.Unchanged)
	out += escape.list("Only in "+sides.Old, o.OnlyOld)
	out += escape.list("Only in "+sides.New, o.OnlyNew)
	out += escape.list("Regressions", regressions(o))
	return out + fmt.Sprintf("\nFrom %s to %s:\n%s%s.\n", escape(sides.Old), escape(sides.New), finding(o), otherFindings(o))
}

// An escaper keeps a name text, in a terminal or in Markdown.
type escaper func(string) string

// list returns some items under a title, or "" if there are none.
func (escape escaper) list(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return fmt.Sprintf("\n%s:\n\n- %s\n", escape(title), joined(items, escape, "\n- "))
}

func regressions(o *gate.Outcome) (names []string) {
	for _, row := range o.Rows {
		if row.Verdict == gate.Worse {
			names = append(names, row.Name+" in "+row.Unit)
		}
	}
	return names
}

func tableOf(o *gate.Outcome) Table {
	switch o.Kind {
	case gate.OfPairs:
		return pairsTable(o)
	case gate.OfCounts:
		return countsTable(o)
	}
	return filesTable(o)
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
func otherFindings(o *gate.Outcome) string {
	undecided := "cannot tell"
	if o.Kind == gate.OfFiles {
		undecided = "undecided, for want of samples"
	}
	tally := o.Tally()
	return counted("improvements", tally.Improvements) + counted("no worse, and perhaps better", tally.MayBeBetter) + counted(undecided, tally.MayBeWorse)
}

func counted(title string, count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("; %s: %d", title, count)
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
		table.Add(pairsRow(timed)...)
	}
	return table
}

func pairsRow(timed gate.Timed) []string {
	times := []string{"-", "-", "-"}
	if r := timed.Time; r != nil {
		times = []string{Amount(r.Old, r.Unit), Amount(r.New, r.Unit), change(*r)}
	}
	interval := "-"
	if timed.Ratio.HasInterval() {
		interval = Change(timed.Ratio.Low-1) + " to " + Change(timed.Ratio.High-1)
	}
	layouts := strings.TrimSpace(fmt.Sprint(timed.Layouts, " ", timed.Runs))
	bytes := oldToNew(timed.Other(benchfile.Bytes))
	allocs := oldToNew(timed.Other(benchfile.Allocs))
	return slices.Concat([]string{timed.Name}, times, []string{interval, layouts, bytes, allocs, allVerdicts(timed)})
}

// allVerdicts has the verdict on the time, and on each other unit that is not the same.
func allVerdicts(timed gate.Timed) string {
	verdicts := TimeVerdict(timed)
	for _, other := range timed.Others {
		if other.Verdict == gate.Same {
			continue
		}
		verdicts += fmt.Sprintf("; %s %s", other.Unit, other.Verdict)
		if hasColumn := other.Unit == benchfile.Bytes || other.Unit == benchfile.Allocs; !hasColumn {
			verdicts += " (" + oldToNew(other) + ")"
		}
	}
	return verdicts
}

// oldToNew writes a row's medians, or only one where they read the same.
func oldToNew(row gate.Row) string {
	if row.Unit == "" {
		return "-"
	}
	return strings.Join(slices.Compact([]string{Amount(row.Old, row.Unit), Amount(row.New, row.Unit)}), " → ")
}
