package text

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// PeakHeapNote says what the two figures for memory measure.
const PeakHeapNote = `Peak heap is the most that the heap grew while a new solver solved the grids once: its buffers, and garbage
that was not yet collected, which depends on GOGC. Retained is what the solver still holds afterwards.
`

// CountSource is the sentence that must go with counts.
func CountSource(source counts.Source) string {
	return map[counts.Source]string{
		counts.Hardware: "The counts are from this CPU's hardware counters, over all threads, outside the kernel. Misses are those of reads.",
		counts.Simulated: "The counts are simulated by cachegrind, with the garbage collector off. Its misses are a model's, " +
			"not this CPU's:\n" + counts.Model + ".\nIt has no AVX-512: where code has that and AVX2, the counts are of AVX2.",
		counts.None: "There are no counts of instructions and misses: they need hardware counters, or valgrind installed.",
	}[source]
}

// CountTable has each solver's counts for a cell, and in brackets how many times its baseline's they are.
func CountTable(r ladder.Selection) Table {
	columns := []Column{{"parent", func(s ladder.Step) string {
		if !s.Applies {
			return NotApplicable
		}
		return ParentColumn.Cell(s)
	}}}
	for _, event := range counts.Events {
		columns = append(columns, Column{event, func(s ladder.Step) string {
			count, baseCount := r.Median(s.Solver, event+"/cell"), r.Median(s.Base, event+"/cell")
			if s.Applies && count > 0 && baseCount > 0 {
				return Number(count) + " (" + Number(count/baseCount) + "×)"
			}
			return Number(count)
		}})
	}
	return SolverTable("for a cell", r.Steps(benchfile.Instructions+"/cell"), columns...)
}

// Counts returns what bfslab count shows of one workload.
func Counts(loaded *workload.Workload, r ladder.Selection) string {
	var work spread.Work
	for _, g := range loaded.Grids {
		work = work.Plus(spread.WorkOn(g))
	}
	grids := len(loaded.Grids)
	out := fmt.Sprintf("%s: %d grids\n  An ordinary search reaches %d cells of a grid (%s) in %d levels. The widest frontier is %d.\n\n",
		loaded.Name, grids, work.Reached/grids, Percent(float64(work.Reached)/float64(loaded.Cells)), work.Levels/grids, work.Widest)
	if table := CountTable(r); len(table.Rows) > 0 {
		out += table.Indented() + "\n"
	}
	costs := SolverTable("for all the grids", r.Steps(benchfile.Allocs),
		UnitColumn("allocations", benchfile.Allocs), UnitColumn("allocated", benchfile.Bytes), UnitColumn("peak heap", benchfile.Peak),
		UnitColumn("retained", benchfile.Retained), UnitColumn("collections", counts.Collections),
		Column{"collector's CPU", func(s ladder.Step) string { return Percent(r.Median(s.Solver, counts.CollectorShare)) }},
		UnitColumn("page faults", counts.PageFaults))
	return out + costs.Indented() + "\n"
}

// CountedOps says what the counts of some benchmarks cover.
func CountedOps(counted []counts.Sides) string {
	table := Table{Headings: []string{"benchmark", "ops counted", "ops in an ordinary run"}}
	for _, sides := range counted {
		s := sides.New
		table.Add(string(s.Result.Name), fmt.Sprintf("%d to %d", s.Ops.From+1, s.Ops.To), fmt.Sprint(s.Result.Iters))
	}
	return "What the counts cover\n" + table.Indented() + "\n" + benchmarkNote
}

const benchmarkNote = "A count includes whatever a benchmark does for each op while its timer is stopped, and no set-up that it does once.\n"

// ProfileOps is the heading for a profile of counts that holds several ops.
func ProfileOps(ops int) string {
	if ops == 1 {
		return ""
	}
	return fmt.Sprintf("These are the counts of %d ops. %s", ops, benchmarkNote)
}

// BenchmarkCounts returns a table of what one op does, for each package.
func BenchmarkCounts(file *benchfile.File) (out string) {
	var units []string
	for _, event := range counts.Events {
		units = append(units, event+"/op")
	}
	units = append(units, benchfile.Bytes, benchfile.Allocs)
	for _, pkg := range benchfile.By("pkg").Group(file) {
		table := Table{Headings: append([]string{"benchmark"}, units...)}
		for _, result := range pkg.Results {
			cells := []string{string(result.Name)}
			for _, unit := range units {
				cells = append(cells, Amount(benchfile.Value(result, unit), unit))
			}
			table.Add(cells...)
		}
		out += fmt.Sprintf("pkg: %s\n%s\n", Escape(pkg.Label()), table.Indented())
	}
	return out
}

// ChangedFunctions returns the functions whose instructions changed most, for each subject that both sides have.
func ChangedFunctions(counted []counts.Sides) (out string) {
	const most, least = 5, 0.001 // the least is a share of all the instructions
	for _, pair := range counted {
		if pair.Old == nil || pair.New == nil {
			continue
		}
		old, new := pair.Old.MedianByFunction(), pair.New.MedianByFunction()
		change, total := maps.Clone(new), 0.0
		for function, count := range old {
			change[function] -= count
			total += count
		}
		maps.DeleteFunc(change, func(_ string, by float64) bool { return math.Abs(by) <= least*total })
		functions := slices.SortedFunc(maps.Keys(change), func(a, b string) int {
			return cmp.Or(cmp.Compare(math.Abs(change[b]), math.Abs(change[a])), cmp.Compare(a, b))
		})
		table := Table{Headings: []string{"function", "old", "new", "of the old total"}}
		for _, function := range functions[:min(len(functions), most)] {
			table.Add(function, Number(old[function]), Number(new[function]), Change(change[function]/total))
		}
		if len(table.Rows) > 0 {
			out += fmt.Sprintf("%s: the instructions for an op that changed most\n%s\n", Escape(string(pair.New.Result.Name)), table.Indented())
		}
	}
	return out
}
