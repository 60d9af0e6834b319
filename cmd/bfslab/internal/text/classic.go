package text

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
)

// This file writes about a run of bench/classic: the classic five, and any solver that stands beside them.

// CostCaption says how to read a CostTable.
const CostCaption = "Under each problem is the time for one op. The other columns are geometric means of the problems. " +
	"A speed-up compares two solvers round by round, so it can differ from the ratio of their times."

// CostTable has each solver's time in each problem, its speed-up over the first solver, and its memory.
func CostTable(r ladder.Selection) Table {
	steps := r.Steps(results.Time)
	var columns []Column
	for _, problem := range r.GroupBy(ladder.Workload.Section) {
		time := func(s ladder.Step) string { return Median(problem, s.Solver, results.Time) }
		columns = append(columns, Column{problem.Workloads[0].Section(), time})
	}
	speedUp := func(s ladder.Step) string {
		if s.Solver == steps[0].Solver {
			return "-"
		}
		return Gain(r.SpeedUp(s.Solver, steps[0].Solver))
	}
	allocations := func(s ladder.Step) string { return Grouped(r.Median(s.Solver, results.Allocs)) }
	columns = append(columns, Column{"over " + steps[0].Solver, speedUp}, Column{"allocations", allocations}, UnitColumn("peak heap", results.Peak))
	return SolverTable("solver", steps, columns...)
}

// lessons say when to use each of the classic five, and which unit beside the time shows it.
var lessons = []struct{ solver, rival, advice, unit string }{
	{"slice", "list", "Never make a queue of container/list; start with a slice", results.Allocs},
	{"ring", "slice", "If you search again and again, keep the queue between calls; a ring buffer keeps it small", results.Allocs},
	{"ring", "list", "Make no garbage, to save time and to bound the heap", results.Peak},
	{"bitset", "ring", "Use a bit for each visited cell where memory is short, not for speed", results.Retained},
	{"singlepass", "ring", "In the hottest loop, pad the grid and write out the four neighbours", ""},
}

// Advice returns each lesson that the results have enough rounds for, and then a sentence for each solver that has no lesson.
func Advice(r ladder.Selection) (sentences []string) {
	var covered []string
	for _, lesson := range lessons {
		gain := r.SpeedUp(lesson.solver, lesson.rival)
		if gain.HasInterval() {
			sentences = append(sentences, lesson.advice+": "+evidence(r, lesson.solver, lesson.rival, lesson.unit))
		}
		if gain.Pairs > 0 {
			covered = append(covered, lesson.solver)
		}
	}
	for _, step := range r.Steps(results.Time) {
		if step.Base != "" && !slices.Contains(covered, step.Solver) {
			sentences = append(sentences, evidence(r, step.Solver, step.Base, results.Peak))
		}
	}
	return sentences
}

// evidence compares a solver with a rival in time, and in a unit of memory if one is given.
func evidence(r ladder.Selection, solver, rival, unit string) string {
	gain := Gain(r.SpeedUp(solver, rival))
	if gain == Unclear {
		gain = "not clearly faster or slower"
	}
	sentence := fmt.Sprintf("%s is %s than %s", solver, gain, rival)
	switch unit {
	case results.Allocs:
		sentence += fmt.Sprintf(", and makes %s allocations in an op against %s", Grouped(r.Median(solver, unit)), Grouped(r.Median(rival, unit)))
	case results.Peak:
		sentence += fmt.Sprintf(", and its heap peaks at %s against %s", Median(r, solver, unit), Median(r, rival, unit))
	case results.Retained:
		sentence += fmt.Sprintf(", and keeps %s between calls against %s", Median(r, solver, unit), Median(r, rival, unit))
	}
	return sentence + "."
}

// PeakPerCell returns a solver's peak heap on a workload, in bytes for each cell of one grid.
func PeakPerCell(r ladder.Selection, solver string) float64 {
	return r.Median(solver, results.Peak) / r.Workloads[0].Size.Cells()
}

// GrowthTable has each solver's nanoseconds and peak heap for a cell, with a column for each workload.
func GrowthTable(r ladder.Selection) Table {
	var columns []Column
	for _, w := range r.Workloads {
		columns = append(columns, Column{w.Size.String(), func(s ladder.Step) string {
			return fmt.Sprintf("%s ns, %s B", Median(r.On(w), s.Solver, results.CellTime), Number(PeakPerCell(r.On(w), s.Solver)))
		}})
	}
	return SolverTable("side", r.Steps(results.Time), columns...)
}
