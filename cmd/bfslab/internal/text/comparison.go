package text

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
)

// TimeVerdicts are the words for the verdicts on paired times. They are promised.
var TimeVerdicts = map[compare.Verdict]string{
	compare.Better: "faster", compare.Worse: "slower", compare.Same: "within the threshold", compare.Undecided: "cannot tell",
}

// Comparison returns old against new, for a terminal or in Markdown. sides names the two.
func Comparison(o *compare.Outcome, sides [2]string, markdown bool) string {
	tableOf := map[compare.Kind]func(*compare.Outcome) (Table, string){
		compare.OfFiles: filesTable, compare.OfPairs: pairsTable, compare.OfCounts: countsTable,
	}
	table, rule := tableOf[o.Kind](o)
	out, escape := table.String(), Escape
	if markdown {
		out, escape = table.Markdown(), EscapeMarkdown
	}
	if len(o.Rows) == 0 {
		out, rule = "Nothing was compared.\n", ""
	}
	list := func(title string, items []string) {
		if len(items) > 0 {
			out += fmt.Sprintf("\n%s:\n\n- %s\n", escape(title), joined(items, escape, "\n- "))
		}
	}
	var worse []string
	undecided := 0
	for _, row := range o.Rows {
		if row.Verdict == compare.Worse {
			worse = append(worse, row.Name+" in "+row.Unit)
		}
		if row.Verdict == compare.Undecided {
			undecided++
		}
	}
	if markdown { // whoever reads a pull request does not see standard error
		list("Warnings", o.Warnings)
	}
	list("Not timed, since the two test binaries are the same", o.Unchanged)
	list("Only in "+sides[0], o.OnlyOld)
	list("Only in "+sides[1], o.OnlyNew)
	list("Regressions", worse)

	found := "No regression"
	if len(worse) > 0 {
		found = fmt.Sprintf("%d worse", len(worse))
	} else if undecided > 0 || o.Inconclusive != nil {
		found = "No verdict on regressions"
	}
	if undecided > 0 {
		rule += fmt.Sprintf("; undecided, for want of samples: %d", undecided)
	}
	return out + fmt.Sprintf("\nFrom %s to %s:\n%s beyond %g%%%s.\n", escape(sides[0]), escape(sides[1]), found, o.Threshold, rule)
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
	both := func(rows []compare.Row, unit string) string {
		old, new := compare.Medians(rows, unit)
		return strings.Join(slices.Compact([]string{Amount(math.Round(old), unit), Amount(math.Round(new), unit)}), " → ")
	}
	table.Headings = []string{"benchmark", "old", "new", "change", "interval", "layouts", "B/op", "allocs/op", "verdict"}
	for _, rows := range o.ByBenchmark() {
		r, verdict := rows[0], TimeVerdicts[rows[0].Verdict]
		for _, other := range rows[1:] {
			if other.Verdict != compare.Same {
				verdict += fmt.Sprintf("; %s %s", other.Unit, other.Verdict)
			}
		}
		table.Add(r.Name, Amount(r.Old, r.Unit), Amount(r.New, r.Unit), change(r), Change(r.Ratio.Low-1)+" to "+Change(r.Ratio.High-1),
			fmt.Sprint(r.Ratio.Pairs), both(rows, results.Bytes), both(rows, results.Allocs), verdict)
	}
	return table, ", with 95% confidence in all the intervals at once"
}
