package main

import (
	"fmt"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lists"
	"github.com/bfslab/bfslab/internal/report/text"
)

// serviceSummary shows a run of bench/service in tables, and says what won in each situation.
func serviceSummary(all ladder.Selection) string {
	short := text.WithoutLoad(all)
	out := "The time for a short search, 50 steps among 30% walls, by problem and side of the grid:\n"
	out += text.ShortTable(short).Indented() + "\n"
	for _, table := range text.LoadTables(all) {
		out += table.Title + ":\n" + table.Indented() + "\n"
	}
	out += text.Wrap(text.LoadCaption) + "\n"

	for _, problem := range short.GroupBy(text.ProblemOf) {
		largest := problem.Workloads[len(problem.Workloads)-1]
		situation := fmt.Sprintf("Short %s searches at %s", text.ProblemOf(largest), text.Sides(largest))
		out += text.Wrap(situation + ": " + winner(all.On(largest)))
	}
	out += text.Wrap(serverWinner(all))
	return out + noiseWarning(short)
}

// serverWinner names the lowest p99 beside the largest live heap, and the solvers whose garbage grew the heap there.
func serverWinner(all ladder.Selection) string {
	loads := all.Filter(func(w ladder.Workload) bool { return text.IsUnderLoad(w) && w.Owner == "" }).Workloads
	if len(loads) == 0 {
		return ""
	}
	r := all.On(loads[len(loads)-1])
	if !hasEnoughRounds(r, benchfile.P99) {
		return "In a server: " + tooFewRounds
	}
	best := lowest(r, benchfile.P99)
	sentence := fmt.Sprintf("In a server, on those Fire searches: %s has the lowest p99, %s.", best, text.Median(r, best, benchfile.P99))
	makesGarbage := func(solver string) bool { return r.Median(solver, benchfile.Allocs) != 0 }
	if wasteful := lists.Filter(r.SolversWith(benchfile.P99), makesGarbage); len(wasteful) > 0 {
		sentence += " Garbage grows the heap under " + strings.Join(wasteful, " and ") + "."
	}
	return sentence
}
