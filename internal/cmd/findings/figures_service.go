package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/report/text"
)

// This file has the words of service.md and of the advice. Those rest on three runs, and claim only what holds in all.

var runNumbers = []string{"1", "2", "3"}

// Repeats are the same selection from each of the three runs.
type Repeats []Selection

// Thrice is On for a file under raw/service, which each run has made.
func (r Run) Thrice(file, problem, family string, side int) (repeats Repeats) {
	for _, number := range runNumbers {
		repeats = append(repeats, r.On("service/"+file+"-"+number, problem, family, side))
	}
	return repeats
}

// Under selects the workloads whose live heap, owner and GOMAXPROCS, taken together, hold some text.
func (repeats Repeats) Under(condition string) (selected Repeats) {
	for _, s := range repeats {
		selected = append(selected, Selection{s.Filter(func(w ladder.Workload) bool {
			return strings.Contains("live="+w.Live+" owner="+w.Owner+w.RunLabel, condition)
		})})
	}
	return selected
}

// rangeOf writes the lowest and the highest of some values, or only one if they read the same.
func rangeOf(values []float64, format func(float64) string) string {
	return strings.Join(slices.Compact([]string{format(slices.Min(values)), format(slices.Max(values))}), " to ")
}

// Gain returns the range of a solver's speed-up over another, if every run shows a clear difference in the same direction.
func (repeats Repeats) Gain(solver, base string) string {
	var faster, slower []float64
	for _, s := range repeats {
		switch gain := s.SpeedUpOfMedians(solver, base); {
		case gain.Significant() && gain.Estimate > 1:
			faster = append(faster, gain.Estimate)
		case gain.Significant():
			slower = append(slower, 1/gain.Estimate)
		}
	}
	switch len(repeats) {
	case len(faster):
		return rangeOf(faster, text.Number) + "× faster"
	case len(slower):
		return rangeOf(slower, text.Number) + "× slower"
	}
	return text.Unclear
}

func (repeats Repeats) medians(solver, unit string) (medians []float64) {
	for _, s := range repeats {
		s.Amount(solver, unit) // it must be there
		medians = append(medians, s.Median(solver, unit))
	}
	return medians
}

// Amount returns the range of a solver's figure in a unit.
func (repeats Repeats) Amount(solver, unit string) string {
	return rangeOf(repeats.medians(solver, unit), func(value float64) string { return text.Amount(value, unit) })
}

// Share is Amount as a percentage.
func (repeats Repeats) Share(solver, unit string) string {
	return rangeOf(repeats.medians(solver, unit), func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) })
}

// Times returns the range of how many times a solver's figure is that of a solver in another selection.
func (repeats Repeats) Times(solver, unit string, other Repeats, otherSolver string) string {
	ratios := repeats.medians(solver, unit)
	for i, base := range other.medians(otherSolver, unit) {
		ratios[i] /= base
	}
	return rangeOf(ratios, text.Number) + "×"
}

// pooled has the rounds of all three runs of bench/service.
func (r Run) pooled() ladder.Selection {
	var files []*benchfile.File
	for _, number := range runNumbers {
		files = append(files, r.file("service/service-"+number))
	}
	return ladder.New(files...)
}

// ShortTable returns the times of short searches, as scripts/bench.sh service prints them.
func (r Run) ShortTable() string {
	return text.ShortTable(text.WithoutLoad(r.pooled())).Indented()
}

// LoadTables returns those of the tables under load whose title holds some text.
func (r Run) LoadTables(part string) string {
	var tables []string
	for _, table := range text.LoadTables(r.pooled()) {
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

// Advice returns each situation with the figure that favours the advice least, among the runs that have one.
func (r Run) Advice() (all []Advice) {
	runs := []ladder.Selection{ladder.New(r.file("classic"))}
	for _, number := range runNumbers {
		runs = append(runs, ladder.New(r.file("service/service-"+number), r.file("service/large-"+number), r.file("service/long-"+number)))
	}
	for _, situation := range text.Situations {
		var figures []text.Figure
		for _, run := range runs {
			if figure, ok := situation.Figure(run); ok {
				figures = append(figures, figure)
			}
		}
		least := slices.MinFunc(figures, func(a, b text.Figure) int { return cmp.Compare(a.Advantage, b.Advantage) })
		if least.Advantage <= 1 {
			panic("the results do not bear out the advice for: " + situation.Name)
		}
		all = append(all, Advice{situation, least.Text})
	}
	return all
}
