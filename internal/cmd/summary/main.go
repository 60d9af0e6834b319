// Summary prints the scripts' conclusions about a result file or a profile.
//
//	summary ladder RESULTS              the ladder, and what it shows
//	summary classic RESULTS <BENCHSTAT  a run of bench/classic, with benchstat's comparison of it
//	summary service RESULTS             a run of bench/service
//	summary garbage PROFILE             the parts of a CPU profile, as the values of a result line
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lab/profiles"
	"github.com/bfslab/bfslab/internal/report/text"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: summary ladder|classic|service|garbage FILE")
	}
	out, err := summarise(os.Args[1], os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(out)
}

func summarise(mode, path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if mode == "garbage" {
		return garbageValues(data)
	}
	file, err := benchfile.Read(bytes.NewReader(data), path)
	if err != nil {
		return "", err
	}
	switch mode {
	case "classic":
		benchstat, err := io.ReadAll(os.Stdin)
		return classicSummary(ladder.New(file), string(benchstat)), err
	case "service":
		return serviceSummary(ladder.New(file)), nil
	}
	return summary(ladder.New(file)), nil
}

func garbageValues(profile []byte) (string, error) {
	p, err := profiles.Parse(profile)
	if err != nil {
		return "", err
	}
	values := fmt.Sprintf("%.2f cpu-sec", float64(p.Root.Total)/1e9)
	shares := p.GarbageCosts()
	for _, part := range profiles.GarbageParts {
		values += fmt.Sprintf(" %.4f %s", shares[part], part)
	}
	return values, nil
}

// summary has a ladder for each set of solvers that ran together.
func summary(all ladder.Selection) (out string) {
	ran := func(w ladder.Workload) string { return strings.Join(all.On(w).SolversWith(benchfile.Time), ",") }
	for _, r := range all.GroupBy(ran) {
		table := text.SolverTable("solver", r.Tree(), text.IdeaColumn, text.GainColumn("gain", text.Gain),
			text.UnitColumn("ns/cell", benchfile.CellTime), text.UnitColumn("allocs/op", benchfile.Allocs))
		out += text.Wrap(title(r) + ". Each solver's gain is over the one that it is indented under. " + text.OpSizes(r))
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
