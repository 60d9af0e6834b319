package page

import (
	"cmp"
	"html/template"
	"math"
	"slices"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lists"
	"github.com/bfslab/bfslab/internal/report/chart"
	"github.com/bfslab/bfslab/internal/report/text"
)

// A classic is the part of the page on one run of bench/classic, on one family.
type classic struct {
	Family, RunLabel, Caption string
	Bars                      []template.URL // for each problem
	Costs                     table
	Footnotes                 []string
	Growth                    []growth
}

// A growth is how the costs for a cell grow in one problem.
type growth struct {
	Chart   template.URL
	Table   table
	OpSizes string
}

// splitOffClassic returns the files from bench/classic, which alone have a peak heap and no load, and the files for the sections
// below. These sections get all the files, unless other files have times too, which could not be paired with the classic run's.
func splitOffClassic(files []*benchfile.File) (classic, rest []*benchfile.File) {
	classic = lists.Filter(files, isClassicRun)
	rest = lists.Filter(files, func(f *benchfile.File) bool { return !slices.Contains(classic, f) })
	if !slices.ContainsFunc(rest, hasTimes) {
		rest = files
	}
	return classic, rest
}

func hasTimes(f *benchfile.File) bool { return benchfile.Values(f.Results, benchfile.Time) != nil }

func isClassicRun(f *benchfile.File) bool {
	r := ladder.New(f)
	hasPeaks := benchfile.Values(f.Results, benchfile.Peak) != nil
	hasOnlyLongSearches := len(r.Others) == 0 && !slices.ContainsFunc(r.Workloads, text.IsUnderLoad)
	return hasPeaks && hasTimes(f) && hasOnlyLongSearches
}

func newClassics(all ladder.Selection) (classics []classic) {
	const usualCells = 1000 * 1000
	distance := func(w ladder.Workload) float64 { return math.Abs(math.Log(w.Size.Cells() / usualCells)) }
	for _, r := range all.GroupBy(func(w ladder.Workload) string { return w.Family + w.RunLabel }) {
		slices.SortStableFunc(r.Workloads, bySize)
		nearest := slices.MinFunc(r.Workloads, func(a, b ladder.Workload) int { return cmp.Compare(distance(a), distance(b)) })
		usual := r.Filter(func(w ladder.Workload) bool { return w.Size == nearest.Size })
		c := classic{Family: nearest.Family, RunLabel: nearest.RunLabel, Caption: text.OpSizes(usual)}
		for _, w := range usual.Workloads {
			c.Bars = append(c.Bars, svgURL(timeBars(usual.On(w))))
		}
		c.Costs.Table = text.CostTable(usual)
		c.Footnotes = text.Footnotes(text.CostGains(usual)...)
		for _, problem := range r.GroupBy(ladder.Workload.Section) {
			if len(problem.Workloads) > 1 {
				sizes := table{Table: text.GrowthTable(problem), Title: problem.Workloads[0].Section()}
				c.Growth = append(c.Growth, growth{svgURL(GrowthChart(problem)), sizes, text.OpSizes(problem)})
			}
		}
		classics = append(classics, c)
	}
	return classics
}

// timeBars draws each solver's time on one workload.
func timeBars(r ladder.Selection) []byte {
	var bars []chart.Bar
	for _, solver := range r.SolversWith(benchfile.Time) {
		bars = append(bars, chart.Bar{Label: solver, Value: r.Median(solver, benchfile.Time), Text: text.Median(r, solver, benchfile.Time)})
	}
	return chart.Bars(r.Workloads[0].Function+": time for an op (shorter is faster)", bars)
}

// GrowthChart draws each solver's time and peak heap for a cell, on one problem's workloads in order of size.
func GrowthChart(r ladder.Selection) []byte {
	problem := r.Workloads[0].Function
	time := chart.CurvePanel{XAxis: sideAxis, YAxis: problem + ": " + cellTimeAxis}
	memory := chart.CurvePanel{XAxis: sideAxis, YAxis: problem + ": peak heap, in bytes for a cell"}
	for _, solver := range timedOnAny(r) {
		peaks := chart.Curve{Name: solver}
		for _, w := range r.Workloads {
			peaks.Add(math.Sqrt(w.Size.Cells()), text.PeakPerCell(r.On(w), solver))
		}
		time.Curves = append(time.Curves, timeCurve(r, solver))
		memory.Curves = append(memory.Curves, peaks)
	}
	return chart.LogLog(time, memory)
}
