package text

import (
	"fmt"
	"math"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lists"
)

// A Column is a column in a table of solvers.
type Column struct {
	Heading string
	Cell    func(ladder.Step) string
}

// SolverTable has a row for each step, which starts with the solver's name under the given heading.
func SolverTable(heading string, steps []ladder.Step, columns ...Column) Table {
	table := Table{Headings: []string{heading}}
	for _, step := range steps {
		table.Add(strings.Repeat(" ", step.Depth) + step.Solver)
	}
	for _, column := range columns {
		table.Headings = append(table.Headings, column.Heading)
		for i, step := range steps {
			table.Rows[i] = append(table.Rows[i], column.Cell(step))
		}
	}
	return table
}

// UnitColumn has each solver's Median.
func UnitColumn(heading, unit string) Column {
	return Column{heading, func(s ladder.Step) string { return Median(s.Selection, s.Solver, unit) }}
}

// Median writes a solver's figure. The time for a cell is in nanoseconds, and bytes and allocations are whole.
func Median(r ladder.Selection, solver, unit string) string {
	value := r.Median(solver, unit)
	switch unit {
	case benchfile.CellTime:
		return Number(1e9 * value)
	case benchfile.Allocs, benchfile.Bytes, benchfile.Retained, benchfile.Peak:
		value = math.Round(value)
	}
	return Amount(value, unit)
}

// Sides writes a workload's size, as in 1000×1000.
func Sides(w ladder.Workload) string { return fmt.Sprintf("%d×%d", w.Size.Rows, w.Size.Cols) }

// OpSizes says how many grids an op solves at each size.
func OpSizes(r ladder.Selection) string {
	var sizes []string
	for _, w := range r.Workloads {
		switch grids := r.GridsInAnOp(w); {
		case grids == 1:
			sizes = lists.AppendNew(sizes, "one grid of "+Sides(w))
		case grids > 1:
			sizes = lists.AppendNew(sizes, fmt.Sprintf("%d grids of %s", grids, Sides(w)))
		}
	}
	if sizes == nil {
		return "One op solves all of a workload's grids."
	}
	return "One op solves " + strings.Join(sizes, ", or ") + "."
}

// NotApplicable stands for the gain of a solver that runs its parent's code.
const NotApplicable = "does not apply"

// GainColumn has each step's gain as format writes it, or NotApplicable.
func GainColumn(heading string, format func(stats.Ratio) string) Column {
	return Column{heading, func(s ladder.Step) string {
		if !s.Applies {
			return NotApplicable
		}
		return format(s.Gain)
	}}
}

// ParentColumn names each solver's baseline, and any rungs in between that did not run.
var ParentColumn = Column{"parent", func(s ladder.Step) string {
	if len(s.Between) == 0 {
		return s.Base
	}
	return fmt.Sprintf("%s (via %s)", s.Base, strings.Join(s.Between, ", "))
}}

// IdeaColumn says what each gain is due to.
var IdeaColumn = Column{"idea", func(s ladder.Step) string {
	if len(s.Between) > 0 {
		return "also the ideas of " + strings.Join(s.Between, ", ")
	}
	return s.Idea()
}}
