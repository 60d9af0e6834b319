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

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/words"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

const columns = 100

func main() {
	log.SetFlags(0)
	classic := flag.Bool("classic", false, "conclude on the classic five instead")
	flag.Parse()
	text, err := os.Open(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	file, err := results.Read(text, flag.Arg(0))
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
func summary(r *ladder.Results) (text string) {
	ran := func(w ladder.Workload) []string {
		return slices.DeleteFunc(slices.Clone(r.Impls), func(impl string) bool { return len(r.Samples(w, impl, ladder.Time)) == 0 })
	}
	for rest := slices.Clone(r.Workloads); len(rest) > 0; {
		var workloads []ladder.Workload
		var names []string
		solvers := ran(rest[0])
		rest = slices.DeleteFunc(rest, func(w ladder.Workload) bool {
			if slices.Equal(ran(w), solvers) {
				workloads, names = append(workloads, w), append(names, fmt.Sprintf("%s on %s at size %s", w.Benchmark, w.Family, w.Size))
			}
			return slices.Equal(ran(w), solvers)
		})
		title := names[0]
		if len(names) > 4 {
			title = fmt.Sprintf("The geometric mean of %d workloads", len(names))
		} else if len(names) > 1 {
			title = "The geometric mean of " + strings.Join(names, ", and ")
		}
		l := words.NewLadder(r, workloads)
		var gains []stats.Ratio
		for _, rung := range l.Rungs {
			if rung.Gain.IsReal() || !rung.Gain.HasInterval() {
				gains = append(gains, rung.Gain)
			}
		}
		text += wrap(title+". Each solver is indented under its parent, and changes one idea. One op solves all of a workload's grids.") + "\n" + l.Text() + "\n"
		for _, sentence := range append(l.Findings(), words.Footnotes(gains)...) {
			text += wrap(sentence)
		}
		text += "\n"
	}
	return text
}

func wrap(sentence string) (text string) {
	line := ""
	for word := range strings.FieldsSeq(sentence) {
		if len([]rune(line+word)) > columns {
			text, line = text+strings.TrimRight(line, " ")+"\n", "  "
		}
		line += word + " "
	}
	return text + strings.TrimRight(line, " ") + "\n"
}
