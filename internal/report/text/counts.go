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
	columns := []Column{{"parent", parentIfItApplies}}
	for _, event := range counts.Events {
		columns = append(columns, Column{event, func(s ladder.Step) string { return countAgainstBase(s, event+"/cell") }})
	}
	return SolverTable("for a cell", r.Steps(benchfile.Instructions+"/cell"), columns...)
}

func parentIfItApplies(s ladder.Step) string {
	if !s.Applies {
		return NotApplicable
	}
	return ParentColumn.Cell(s)
}

func countAgainstBase(s ladder.Step, unit string) string {
	count := s.Selection.Median(s.Solver, unit)
	baseCount := s.Selection.Median(s.Base, unit)
	haveARatio := count > 0 && baseCount > 0
	if s.Applies && haveARatio {
		return Number(count) + " (" + Number(count/baseCount) + "×)"
	}
	return Number(count)
}

// Counts returns what bfslab count shows of one workload.
func Counts(w workload.Outline, r ladder.Selection) string {
	out := fmt.Sprintf("%s: %d grids\n  An ordinary search reaches %d cells of a grid (%s) in %d levels. The widest frontier is %d.\n\n",
		w.Name, w.Grids, w.Reached/w.Grids, Percent(float64(w.Reached)/float64(w.Cells)), w.Levels/w.Grids, w.Widest)
	if table := CountTable(r); len(table.Rows) > 0 {
		out += table.Indented() + "\n"
	}
	costs := SolverTable("for all the grids", r.Steps(benchfile.Allocs),
		UnitColumn("allocations", benchfile.Allocs), UnitColumn("allocated", benchfile.Bytes), UnitColumn("peak heap", benchfile.Peak),
		UnitColumn("retained", benchfile.Retained), UnitColumn("collections", benchfile.Collections),
		Column{"collector's CPU", func(s ladder.Step) string { return Percent(r.Median(s.Solver, benchfile.CollectorShare)) }},
		UnitColumn("page faults", benchfile.PageFaults))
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
	for _, pair := range counted {
		if pair.Old == nil || pair.New == nil {
			continue
		}
		table := changedFunctionTable(pair.Old.MedianByFunction(), pair.New.MedianByFunction())
		if len(table.Rows) > 0 {
			out += fmt.Sprintf("%s: the instructions for an op that changed most\n%s\n", Escape(string(pair.New.Result.Name)), table.Indented())
		}
	}
	return out
}

// changedFunctionTable is given each side's instructions by function.
func changedFunctionTable(old, new map[string]float64) Table {
	const mostRows = 5
	const leastShare = 0.001 // of all the instructions
	change := maps.Clone(new)
	total := 0.0
	for function, count := range old {
		change[function] -= count
		total += count
	}
	maps.DeleteFunc(change, func(_ string, by float64) bool { return math.Abs(by) <= leastShare*total })
	largestFirst := func(a, b string) int {
		return cmp.Or(cmp.Compare(math.Abs(change[b]), math.Abs(change[a])), cmp.Compare(a, b))
	}
	functions := slices.SortedFunc(maps.Keys(change), largestFirst)
	table := Table{Headings: []string{"function", "old", "new", "of the old total"}}
	for _, function := range functions[:min(len(functions), mostRows)] {
		table.Add(function, Number(old[function]), Number(new[function]), Change(change[function]/total))
	}
	return table
}
