package page

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/lists"
	"github.com/bfslab/bfslab/internal/report/chart"
	"github.com/bfslab/bfslab/internal/report/text"
)

// A section is the part of the page on one problem.
type section struct {
	timed ladder.Selection // smallest size first
	// The ratios in the ladder, and in the heat maps.
	inLadder, inHeatMaps []stats.Ratio

	Name           string
	Base           string // the solver that the heat maps and the charts of time against size compare with
	Findings       []string
	Size           workload.Size // of the ladder, the allocations and the spread
	Families       string        // likewise
	OpSize         string        // likewise
	LadderChart    template.URL
	Ladder, Memory table
	SpreadChart    template.URL
	HeatMaps       []table
	Sweeps         []figures
	Growth         table
	ScalingCharts  []figures
	Counts         []table
}

// figures are small charts side by side.
type figures struct {
	Title   string
	Figures []figure
}

type figure struct {
	Title string
	Image template.URL
}

func svgURL(svg []byte) template.URL { return dataURL("image/svg+xml", svg) }

func newSection(r ladder.Selection) (section, error) {
	s := section{Name: r.Workloads[0].Section()}
	for _, w := range r.Workloads {
		counted := text.CountTable(r.On(w))
		if len(counted.Rows) > 0 {
			s.Counts = append(s.Counts, table{Table: counted, Title: fmt.Sprintf("%s, size %s", w.Family, w.Size), Open: len(s.Counts) == 0})
		}
	}
	s.timed = r.Filter(func(w ladder.Workload) bool { return countTimed(r.On(w)) > 0 })
	if len(s.timed.Workloads) == 0 && len(s.Counts) == 0 {
		return s, fmt.Errorf("the results for %s hold no times", s.Name)
	}
	if len(s.timed.Workloads) == 0 {
		return s, nil
	}
	slices.SortStableFunc(s.timed.Workloads, bySize)
	s.Base = timedOnAny(s.timed)[0]
	s.addLadder()
	s.addHeatMaps()
	s.addScaling()
	s.addSweeps()
	return s, nil
}

// Footnotes explain the marks in the ladder.
func (s section) Footnotes() []string { return text.Footnotes(s.inLadder...) }

// HeatMapNotes explain the marks in the heat maps.
func (s section) HeatMapNotes() []string { return text.Footnotes(s.inHeatMaps...) }

func bySize(a, b ladder.Workload) int   { return cmp.Compare(a.Size.Cells(), b.Size.Cells()) }
func sizeOf(w ladder.Workload) string   { return w.Size.String() }
func familyOf(w ladder.Workload) string { return w.Family }

// countTimed returns the number of solvers that were timed, added up over the workloads.
func countTimed(r ladder.Selection) (count int) {
	for _, w := range r.Workloads {
		count += len(r.On(w).SolversWith(benchfile.Time))
	}
	return count
}

func timedOnAny(r ladder.Selection) []string {
	return lists.Filter(r.Solvers, func(solver string) bool {
		return slices.ContainsFunc(r.Workloads, func(w ladder.Workload) bool { return r.On(w).Samples(solver, benchfile.Time) != nil })
	})
}

// ladderResults are at the largest of the sizes with the most results, on the families on
// which the most solvers ran. They are ordinary workloads, unless the file has none.
func (s *section) ladderResults() ladder.Selection {
	sizes := s.timed.GroupBy(sizeOf)
	slices.Reverse(sizes)
	r := slices.MaxFunc(sizes, func(a, b ladder.Selection) int { return countTimed(a) - countTimed(b) })
	if slices.ContainsFunc(r.Workloads, ladder.IsOrdinary) {
		r = r.Filter(ladder.IsOrdinary)
	}
	most := 0
	for _, w := range r.Workloads {
		most = max(most, countTimed(r.On(w)))
	}
	return r.Filter(func(w ladder.Workload) bool { return countTimed(r.On(w)) == most })
}

// The columns of the tables under "The ladder" and "Allocations".
var (
	ladderColumns = []text.Column{
		text.ParentColumn,
		text.GainColumn("speed-up over parent", text.GainWithInterval),
		text.UnitColumn("ns/cell", benchfile.CellTime),
		text.IdeaColumn,
	}
	memoryColumns = []text.Column{
		text.UnitColumn("allocations/op", benchfile.Allocs),
		text.UnitColumn("allocated/op", benchfile.Bytes),
		text.UnitColumn("retained", benchfile.Retained),
	}
)

func (s *section) addLadder() {
	r := s.ladderResults()
	var families []string
	for _, w := range r.Workloads {
		families = append(families, w.Family)
	}
	s.Size = r.Workloads[0].Size
	s.Families = strings.Join(families, ", ")
	if len(families) > 1 {
		s.Families = "the geometric mean of " + s.Families
	}
	s.Findings = text.Findings(r)
	s.OpSize = text.OpSizes(r)
	steps := r.Tree()
	s.Ladder.Table = text.SolverTable("solver", steps, ladderColumns...)
	hasMemory := func(step ladder.Step) bool { return !math.IsNaN(r.Median(step.Solver, benchfile.Allocs)) }
	s.Memory.Table = text.SolverTable("solver", lists.Filter(steps, hasMemory), memoryColumns...)
	var gains []chart.Interval
	var spreads []chart.Strip
	for _, step := range steps {
		if step.Gain.Pairs > 0 {
			s.inLadder = append(s.inLadder, step.Gain)
			gains = append(gains, chart.Interval{Label: step.Solver + " / " + step.Base, Ratio: step.Gain})
		}
		if spread := spreadOf(step.Solver, r); len(spread.Values) > len(r.Workloads) {
			spreads = append(spreads, spread)
		}
	}
	if len(gains) > 0 {
		s.LadderChart = svgURL(chart.Ratios(chart.Panel{Axis: "speed-up over the parent (log scale)", Intervals: gains}))
	}
	if len(spreads) > 0 {
		s.SpreadChart = svgURL(chart.Strips(spreads, "difference from the benchmark's median (%)"))
	}
}

func spreadOf(solver string, r ladder.Selection) chart.Strip {
	strip := chart.Strip{Label: solver}
	for _, w := range r.Workloads {
		median := r.On(w).Median(solver, benchfile.Time)
		for _, sample := range r.On(w).Samples(solver, benchfile.Time) {
			strip.Values = append(strip.Values, 100*(sample/median-1))
		}
	}
	return strip
}
