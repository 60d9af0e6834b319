// Summary prints the ladder of a result file, and what it shows. scripts/bench.sh runs it.
//
//	summary [-classic] FILE
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

func main() {
	log.SetFlags(0)
	classic := flag.Bool("classic", false, "conclude on the classic five instead")
	flag.Parse()
	input, err := os.Open(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	file, err := results.Read(input, flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	if *classic {
		fmt.Print(conclusion(ladder.New(file)))
	} else {
		fmt.Print(summary(ladder.New(file)))
	}
}

// summary has a ladder for each set of solvers that ran together.
func summary(all ladder.Selection) (out string) {
	ran := func(w ladder.Workload) string { return strings.Join(all.On(w).SolversWith(results.Time), ",") }
	for _, r := range all.GroupBy(ran) {
		table := text.SolverTable("solver", r.Tree(), text.IdeaColumn, text.GainColumn("gain", text.Gain),
			text.UnitColumn("ns/cell", results.CellTime), text.UnitColumn("allocs/op", results.Allocs))
		out += text.Wrap(title(r) + ". Each solver's gain is over the one that it is indented under. One op solves all of a workload's grids.")
		out += "\n" + table.String() + "\n"
		var gains []stats.Ratio
		for _, step := range r.Tree() {
			gains = append(gains, step.Gain)
		}
		for _, sentence := range append(text.Findings(r), explainMarks(gains...)...) {
			out += text.Wrap(sentence)
		}
		out += "\n"
	}
	return out
}

// explainMarks leaves out the note on intervals, which a summary does not show.
func explainMarks(gains ...stats.Ratio) []string {
	isUnclear := func(gain stats.Ratio) bool { return gain.HasInterval() && !gain.Significant() }
	return text.Footnotes(slices.DeleteFunc(gains, isUnclear)...)
}

func title(r ladder.Selection) string {
	var names []string
	for _, w := range r.Workloads {
		names = append(names, fmt.Sprintf("%s on %s at size %s", w.Section(), w.Family, w.Size))
	}
	switch {
	case len(names) == 1:
		return names[0]
	case len(names) > 4:
		return fmt.Sprintf("The geometric mean of %d workloads", len(names))
	}
	return "The geometric mean of " + strings.Join(names, ", and ")
}
