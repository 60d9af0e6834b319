package page

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/words"
	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/results/ladder"
)

// beside puts a count in words, with how many times its parent's it is.
func beside(count, parents float64) string {
	switch count, parents = counts.Rounded(count), counts.Rounded(parents); {
	case math.IsNaN(count):
		return "-"
	case count > 0 && parents > 0:
		return fmt.Sprintf("%s (%.2f×)", plain.Figure(count), count/parents)
	}
	return plain.Figure(count)
}

// sourceOfCounts is the sentence that must go with them.
func sourceOfCounts(source counts.Source) string {
	return map[counts.Source]string{
		counts.Hardware:  "The counts are from this CPU's hardware counters, over all threads, outside the kernel.",
		counts.Simulated: "The counts are simulated, by cachegrind. Its misses are a model's, not this CPU's:\n" + counts.Model + ".",
		counts.None:      "There are no counts of instructions and misses: they need hardware counters, or valgrind installed.",
	}[source]
}

// PeakHeapNote says what the two figures for memory measure.
const PeakHeapNote = `Peak heap is the most that the heap grew while a new solver solved the grids once: its buffers, and garbage
that was not yet collected, which depends on GOGC. Retained is what the solver still holds afterwards.
`

// Counts returns the tables of bfslab count. A solver stands beside its parent
// if that was counted too, and a user's beside the first solver.
func Counts(tables []*counts.Table, source counts.Source) string {
	var text strings.Builder
	for _, t := range tables {
		fmt.Fprintf(&text, "%s: %d grids\n  An ordinary search reaches %.0f cells of a grid (%.0f%%) in %.0f levels. The widest frontier is %d.\n\n", t.Spec, t.Grids,
			float64(t.Work.Reached)/float64(t.Grids), 100*float64(t.Work.Reached)/float64(t.Cells), float64(t.Work.Levels)/float64(t.Grids), t.Work.Widest)
		var counted, costs [][]string
		for i, row := range t.Rows {
			rung := ladder.Rung(row.Solver)
			parent := slices.IndexFunc(t.Rows, func(r counts.Row) bool { return r.Solver == rung.Parent })
			if rung.Idea == "" && i > 0 {
				parent = 0
			}
			var base counts.Row
			if parent >= 0 {
				base = t.Rows[parent]
			}
			cells, faults := []string{"  " + row.Solver, base.Solver}, "-"
			for event, n := range row.PerCell {
				cells = append(cells, beside(n, base.PerCell[event]))
			}
			if row.PageFaults >= 0 {
				faults = fmt.Sprintf("%.0f", row.PageFaults)
			}
			counted = append(counted, cells)
			costs = append(costs, []string{"  " + row.Solver, fmt.Sprintf("%.0f", row.Allocs), plain.Bytes(row.Bytes), plain.Bytes(row.Peak), plain.Bytes(row.Retained),
				plain.Figure(row.Collections), fmt.Sprintf("%.0f%%", 100*row.CollectorShare), faults})
		}
		if source != counts.None {
			text.WriteString(textStyle.table(append([]string{"  for a cell", "parent"}, counts.Events[:]...), counted) + "\n")
		}
		text.WriteString(textStyle.table([]string{"  for all the grids", "allocations", "allocated", "peak heap", "retained", "collections", "collector's CPU", "page faults"}, costs) + "\n")
	}
	return text.String() + PeakHeapNote + sourceOfCounts(source) + "\n"
}

// addCounts gives the page a table for each workload that was counted.
func (p *problem) addCounts() {
	r := p.results
	for _, w := range r.Workloads {
		t := table{Columns: append([]string{"solver", "ns/cell"}, counts.Events[:]...)}
		for _, impl := range r.Impls {
			if w.Benchmark != p.Name || len(r.Samples(w, impl, counts.Events[0]+"/cell")) == 0 {
				continue
			}
			cells := []string{words.OrDash(1e9*r.Median(w, impl, ladder.CellTime), plain.Number)}
			for _, event := range counts.Events {
				cells = append(cells, beside(r.Median(w, impl, event+"/cell"), r.Median(w, ladder.Rung(impl).Parent, event+"/cell")))
			}
			t.Rows = append(t.Rows, textRow(impl, cells...))
		}
		if len(t.Rows) > 0 {
			p.Counts = append(p.Counts, titledTable{fmt.Sprintf("%s, size %s", w.Family, w.Size), t})
		}
	}
}

type titledTable struct {
	Title string
	Table table
}
