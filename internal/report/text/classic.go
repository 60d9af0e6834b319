package text

import (
	"fmt"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
)

// This file writes about a run of bench/classic: the classic five, and any solver that stands beside them.

// CostTable has a row for each workload and solver: its median time, the first solver's divided by that, and its memory.
func CostTable(r ladder.Selection) Table {
	first := r.Solvers[0]
	table := Table{Headings: []string{"problem", "solver", "time for an op", "over " + first, "allocations", "peak heap"}}
	for _, w := range r.Workloads {
		on := r.On(w)
		for _, solver := range on.SolversWith(benchfile.Time) {
			speedUp := "-"
			if solver != first {
				speedUp = Gain(on.SpeedUpOfMedians(solver, first))
			}
			table.Add(w.Section(), solver, Median(on, solver, benchfile.Time), speedUp,
				Median(on, solver, benchfile.Allocs), Median(on, solver, benchfile.Peak))
		}
	}
	return table
}

// CostGains returns the speed-ups in a CostTable, for its Footnotes.
func CostGains(r ladder.Selection) (gains []stats.Ratio) {
	for _, w := range r.Workloads {
		for _, solver := range r.Solvers[1:] {
			gains = append(gains, r.On(w).SpeedUpOfMedians(solver, r.Solvers[0]))
		}
	}
	return gains
}

// PeakPerCell returns a solver's peak heap on a workload, in bytes for each cell of one grid.
func PeakPerCell(r ladder.Selection, solver string) float64 {
	return r.Median(solver, benchfile.Peak) / r.Workloads[0].Size.Cells()
}

// GrowthTable has each solver's nanoseconds and peak heap for a cell, with a column for each workload.
func GrowthTable(r ladder.Selection) Table {
	var columns []Column
	for _, w := range r.Workloads {
		columns = append(columns, Column{w.Size.String(), func(s ladder.Step) string {
			return fmt.Sprintf("%s ns, %s B", Median(r.On(w), s.Solver, benchfile.CellTime), Number(PeakPerCell(r.On(w), s.Solver)))
		}})
	}
	return SolverTable("side", r.Steps(benchfile.Time), columns...)
}
