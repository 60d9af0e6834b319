package text

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
)

// This file writes about a run of bench/classic: the classic five, and any solver that stands beside them.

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
	columns = append(columns, Column{"speed-up", speedUp}, Column{"allocations", allocations}, UnitColumn("peak heap", results.Peak))
	return SolverTable("solver", steps, columns...)
}

// lessons say when to use each of the classic five, and which figure beside the time shows it.
var lessons = []struct{ solver, rival, advice, figure, unit string }{
	{"slice", "list", "Never make a queue of container/list; start with a slice", "allocations in an op", results.Allocs},
	{"ring", "slice", "If you search again and again, keep a ring buffer between calls", "allocations in an op", results.Allocs},
	{"ring", "list", "To bound the heap, make no garbage", "peak heap", results.Peak},
	{"bitset", "ring", "Use a bit for each visited cell where memory is short, not for speed", "retained", results.Retained},
	{"singlepass", "ring", "In the hottest loop, pad the grid and write out the four neighbours", "retained", results.Retained},
}

// Advice returns a sentence for each lesson that the results bear on, and then for each solver that has no lesson.
func Advice(r ladder.Selection) (sentences []string) {
	ran := r.SolversWith(results.Time)
	against := func(solver, rival, figure, unit string) string {
		amounts := results.MapPair(results.Pair[string]{Old: rival, New: solver}, func(name string) string {
			if unit == results.Allocs {
				return Grouped(r.Median(name, unit))
			}
			return Median(r, name, unit)
		})
		return fmt.Sprintf("%s against %s: %s; %s %s against %s.", solver, rival, Gain(r.SpeedUp(solver, rival)), figure, amounts.New, amounts.Old)
	}
	var covered []string
	for _, lesson := range lessons {
		if slices.Contains(ran, lesson.solver) && slices.Contains(ran, lesson.rival) {
			sentences = append(sentences, lesson.advice+". "+against(lesson.solver, lesson.rival, lesson.figure, lesson.unit))
			covered = append(covered, lesson.solver)
		}
	}
	for _, step := range r.Steps(results.Time) {
		if step.Base != "" && !slices.Contains(covered, step.Solver) {
			sentences = append(sentences, against(step.Solver, step.Base, "peak heap", results.Peak))
		}
	}
	return sentences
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
