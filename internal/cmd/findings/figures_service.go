package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/report/text"
)

// This file has the figures of service.md and of the advice. Each comes from the samples
// of three runs taken together, and a speed-up is claimed only where every run shows it.

var runNumbers = []string{"1", "2", "3"}

// Repeats are the same workloads in each of the three runs. The embedded Selection has the samples of all three.
type Repeats struct {
	Selection
	runs []Selection
}

// Thrice is On for a file under raw/service, which each run has made.
func (r Run) Thrice(file, problem, family string, side int) (repeats Repeats) {
	for _, number := range runNumbers {
		repeats.runs = append(repeats.runs, r.On("service/"+file+"-"+number, problem, family, side))
	}
	repeats.Selection = Selection{r.pooled(file)}.narrow(problem, family, side)
	return repeats
}

// pooled has the rounds of all three runs of some files.
func (r Run) pooled(names ...string) ladder.Selection {
	var files []*benchfile.File
	for _, number := range runNumbers {
		files = append(files, r.serviceFiles(number, names...)...)
	}
	return ladder.New(files...)
}

func (r Run) serviceFiles(runNumber string, names ...string) (files []*benchfile.File) {
	for _, name := range names {
		files = append(files, r.file("service/"+name+"-"+runNumber))
	}
	return files
}

// Under selects the workloads whose live heap, owner and GOMAXPROCS, taken together, hold some text.
func (repeats Repeats) Under(condition string) (selected Repeats) {
	meetsCondition := func(w ladder.Workload) bool {
		return strings.Contains("live="+w.Live+" owner="+w.Owner+w.RunLabel, condition)
	}
	for _, run := range repeats.runs {
		selected.runs = append(selected.runs, Selection{run.Filter(meetsCondition)})
	}
	selected.Selection = Selection{repeats.Filter(meetsCondition)}
	return selected
}

// Gain returns a solver's speed-up over another, if every run shows a clear difference in the same direction.
func (repeats Repeats) Gain(solver, base string) string {
	if repeats.factors(solver, base) == nil {
		return text.Unclear
	}
	return text.Factor(repeats.SpeedUpOfMedians(solver, base).Estimate)
}

// GainWithRange is Gain with the lowest and the highest of the runs' figures.
func (repeats Repeats) GainWithRange(solver, base string) string {
	factors := repeats.factors(solver, base)
	if factors == nil {
		return text.Unclear
	}
	return fmt.Sprintf("%s (%s-%s)", repeats.Gain(solver, base), text.Number(slices.Min(factors)), text.Number(slices.Max(factors)))
}

// factors returns how many times faster a solver is in each run, or how many times slower. It is nil unless all agree.
func (repeats Repeats) factors(solver, base string) []float64 {
	var faster, slower []float64
	for _, run := range repeats.runs {
		switch gain := run.SpeedUpOfMedians(solver, base); {
		case gain.Significant() && gain.Estimate > 1:
			faster = append(faster, gain.Estimate)
		case gain.Significant():
			slower = append(slower, 1/gain.Estimate)
		}
	}
	switch len(repeats.runs) {
	case len(faster):
		return faster
	case len(slower):
		return slower
	}
	return nil
}

// Times returns how many times a solver's figure is that of the same solver in another selection.
func (repeats Repeats) Times(solver, unit string, other Repeats) string {
	return text.Number(repeats.figure(solver, unit)/other.figure(solver, unit)) + "×"
}

// ShortTable returns the times of short searches, as scripts/bench.sh service prints them.
func (r Run) ShortTable() string {
	return text.ShortTable(text.WithoutLoad(r.pooled("service"))).Indented()
}

// LoadTables returns those of the tables under load whose title holds some text.
func (r Run) LoadTables(part string) string {
	var tables []string
	for _, table := range text.LoadTables(r.pooled("service")) {
		if strings.Contains(table.Title, part) {
			tables = append(tables, table.Title+":\n"+table.Indented())
		}
	}
	return strings.Join(tables, "\n")
}

// Learning returns the time for a search where the CPU goes round so many grids.
func (r Run) Learning(scene, solver, grids string) string {
	for _, b := range benchfile.By("/scene", "/impl", "/grids").Group(r.file("service/learning")) {
		if b.Get("/scene") == scene && b.Get("/impl") == solver && b.Get("/grids") == grids {
			return text.Amount(stats.Median(b.Samples["sec/search"]), benchfile.Time)
		}
	}
	panic("no learning of " + scene + " for " + solver)
}

// Advice is a situation and its figure.
type Advice struct {
	text.Situation
	Measured string
}

// Advice returns each situation with its figure: from the classic run, or else from the three runs of the service.
func (r Run) Advice() (all []Advice) {
	names := []string{"service", "large", "long"}
	classic := ladder.New(r.file("classic"))
	runs := []ladder.Selection{classic}
	for _, number := range runNumbers {
		runs = append(runs, ladder.New(r.serviceFiles(number, names...)...))
	}
	for _, situation := range text.Situations {
		for _, run := range runs {
			if figure, ok := situation.Figure(run); ok && figure.Advantage <= 1 {
				panic("a run does not bear out the advice for: " + situation.Name)
			}
		}
		figure, ok := situation.Figure(classic)
		if !ok {
			figure, ok = situation.Figure(r.pooled(names...))
		}
		if !ok {
			panic("no run has a figure for: " + situation.Name)
		}
		all = append(all, Advice{situation, figure.Text})
	}
	return all
}
