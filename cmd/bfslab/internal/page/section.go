package page

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
	"github.com/bfslab/bfslab/internal/workload"
)

// A section is the part of the page on one problem.
type section struct {
	results *ladder.Results
	timed   []ladder.Workload // smallest first
	solvers []string          // that were timed on any of those
	shown   []stats.Ratio

	Name           string
	Findings       []string
	Size           workload.Size // of the ladder, the allocations and the spread
	Families       string        // likewise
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

func newSection(r *ladder.Results, name string) (section, error) {
	s := section{results: r, Name: name}
	for _, w := range ladder.Where(r.Workloads, func(w ladder.Workload) bool { return w.Section() == name }) {
		counted := text.CountTable(r, w)
		if len(counted.Rows) > 0 {
			s.Counts = append(s.Counts, table{Table: counted, Title: fmt.Sprintf("%s, size %s", w.Family, w.Size), Open: len(s.Counts) == 0})
		}
		if len(r.SolversWith(results.Time, w)) > 0 {
			s.timed = append(s.timed, w)
		}
	}
	if len(s.timed) == 0 && len(s.Counts) == 0 {
		return s, fmt.Errorf("the results for %s hold no times", name)
	}
	if len(s.timed) == 0 {
		return s, nil
	}
	slices.SortStableFunc(s.timed, func(a, b ladder.Workload) int { return cmp.Compare(a.Size.Cells(), b.Size.Cells()) })
	s.solvers = s.timedOnAny(s.timed)
	s.addHeatMaps()
	s.addLadder()
	s.addScaling()
	s.addSweeps()
	return s, nil
}

// Base is the solver that the heat maps and the charts of time against size compare with.
func (s section) Base() string { return s.solvers[0] }

// Footnotes explain the marks in the section.
func (s section) Footnotes() []string { return text.Footnotes(s.shown...) }

func (s *section) timedOnAny(workloads []ladder.Workload) []string {
	return slices.DeleteFunc(slices.Clone(s.results.Solvers), func(solver string) bool {
		return !slices.ContainsFunc(workloads, func(w ladder.Workload) bool { return s.results.Samples(solver, results.Time, w) != nil })
	})
}

func (s *section) ofSize(size workload.Size) []ladder.Workload {
	return ladder.Where(s.timed, func(w ladder.Workload) bool { return w.Size == size })
}

func sizeOf(w ladder.Workload) workload.Size { return w.Size }

// ladderWorkloads are those of the main size on which the most solvers ran, without
// the extreme families unless there are no others.
func (s *section) ladderWorkloads() []ladder.Workload {
	workloads := s.ofSize(s.Size)
	if ordinary := ladder.Where(workloads, func(w ladder.Workload) bool { return !ladder.IsExtreme(w) }); len(ordinary) > 0 {
		workloads = ordinary
	}
	ran := func(w ladder.Workload) int { return len(s.results.SolversWith(results.Time, w)) }
	most := slices.Max(ladder.Distinct(workloads, ran))
	return ladder.Where(workloads, func(w ladder.Workload) bool { return ran(w) == most })
}

func (s *section) addLadder() {
	r, workloads := s.results, s.ladderWorkloads()
	s.Families = strings.Join(ladder.Distinct(workloads, familyOf), ", ")
	if len(workloads) > 1 {
		s.Families = "the geometric mean of " + s.Families
	}
	s.Findings = text.Findings(r, workloads...)
	s.Ladder = newTable("solver", "parent", "speed-up over parent", "ns/cell", "what changed")
	s.Memory = newTable("solver", "allocations/op", "allocated/op", "retained")
	var gains []chart.Interval
	var spreads []chart.Strip
	for i, step := range r.Tree(workloads...) {
		typical := func(unit string) float64 { return r.Typical(step.Solver, unit, workloads...) }
		s.Ladder.Add(step.Solver, step.Base, text.StepGain(step, text.GainWithInterval), text.Number(1e9*typical(results.CellTime)),
			text.StepIdea(step))
		s.Ladder.marks[[2]int{i, 1}], s.Ladder.marks[[2]int{i, 4}] = `class="words"`, `class="words"`
		amount := func(unit string) string { return text.Amount(math.Round(typical(unit)), unit) }
		if !math.IsNaN(typical(results.Allocs)) {
			s.Memory.Add(step.Solver, amount(results.Allocs), amount(results.Bytes), amount(results.Retained))
		}
		if step.Gain.Rounds > 0 {
			s.shown = append(s.shown, step.Gain)
			gains = append(gains, chart.Interval{Label: step.Solver + " / " + step.Base, Ratio: step.Gain})
		}
		if spread := s.spread(step.Solver, workloads); len(spread.Values) > len(workloads) {
			spreads = append(spreads, spread)
		}
	}
	if len(gains) > 0 {
		s.LadderChart = svgURL(chart.Ratios(chart.Panel{Axis: "times faster than the parent (log scale)", Intervals: gains}))
	}
	if len(spreads) > 0 {
		s.SpreadChart = svgURL(chart.Strips(spreads, "difference from the benchmark's median (%)"))
	}
}

func (s *section) spread(solver string, workloads []ladder.Workload) chart.Strip {
	strip := chart.Strip{Label: solver}
	for _, w := range workloads {
		median := s.results.Typical(solver, results.Time, w)
		for _, sample := range s.results.Samples(solver, results.Time, w) {
			strip.Values = append(strip.Values, 100*(sample/median-1))
		}
	}
	return strip
}
