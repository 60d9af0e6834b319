package text

import (
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/ladder"
)

// This file makes the tables for a run of bench/service.

// A TitledTable is a table and what it shows.
type TitledTable struct {
	Title string
	Table
}

// IsUnderLoad reports whether a workload is one of bench/service's parallel benchmarks.
func IsUnderLoad(w ladder.Workload) bool { return w.Live != "" }

// WithoutLoad selects the workloads that are not under load.
func WithoutLoad(r ladder.Selection) ladder.Selection {
	return r.Filter(func(w ladder.Workload) bool { return !IsUnderLoad(w) })
}

// ProblemOf returns "Fire" or "Doors" for a workload of short searches, with what tells its run from others.
func ProblemOf(w ladder.Workload) string { return strings.TrimPrefix(w.Section(), "Short") }

// ShortTable has each solver's time for a search, with a column for each problem and size.
func ShortTable(r ladder.Selection) Table {
	var columns []Column
	for _, w := range r.Workloads {
		time := func(s ladder.Step) string { return Median(r.On(w), s.Solver, benchfile.Time) }
		columns = append(columns, Column{ProblemOf(w) + " " + w.Size.String(), time})
	}
	return SolverTable("solver", r.Steps(benchfile.Time), columns...)
}

// LoadCaption says how to read the LoadTables.
const LoadCaption = "A request is a short Fire search, and every core serves one at a time. So time, the gap between two answers, " +
	"is less than a request takes. CPU is for a request, on all threads. The loop is closed: no request waits in a queue, " +
	"so p99 leaves that wait out. The grids take 64 MB beside the live heap."

// LoadTables has a table for each size of the live heap, and one for the owners of a solver.
func LoadTables(all ladder.Selection) (tables []TitledTable) {
	title := func(w ladder.Workload) string {
		what := "Under load"
		if w.Owner != "" {
			what = "Who owns the solver"
		}
		return what + ", at " + Sides(w) + ", beside a live heap of " + strings.Replace(w.Live, "MB", " MB", 1) + w.RunLabel
	}
	for _, r := range all.Filter(IsUnderLoad).GroupBy(title) {
		tables = append(tables, TitledTable{title(r.Workloads[0]), loadTable(r)})
	}
	return tables
}

var owners = map[string]string{"search": ", new for each search", "pool": ", from a pool", "goroutine": ", one for each goroutine"}

func loadTable(r ladder.Selection) Table {
	table := Table{Headings: []string{"solver", "time", "p50", "p99", "CPU", "heap growth"}}
	for _, solver := range r.Solvers {
		for _, w := range r.Workloads {
			if !slices.Contains(r.On(w).SolversWith(benchfile.Time), solver) {
				continue
			}
			cells := []string{solver + owners[w.Owner]}
			for _, unit := range []string{benchfile.Time, benchfile.P50, benchfile.P99, benchfile.CPUTime, benchfile.Peak} {
				cells = append(cells, Median(r.On(w), solver, unit))
			}
			table.Add(cells...)
		}
	}
	return table
}
