package page

import (
	"html/template"
	"math"
	"slices"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lists"
	"github.com/bfslab/bfslab/internal/report/chart"
	"github.com/bfslab/bfslab/internal/report/text"
)

// steep is the exponent from which growth is marked as worse than linear.
const steep = 1.25

const (
	sideAxis     = "the grid's side"
	cellTimeAxis = "ns for a cell"
)

// addScaling fits time against size, and draws it, for each solver and family that ran at several sizes.
func (s *section) addScaling() {
	var fitted []string
	var columns []text.Column
	s.Growth.marks = map[place]template.HTMLAttr{}
	for _, r := range s.timed.GroupBy(familyOf) {
		charts := figures{Title: r.Workloads[0].Family}
		for _, solver := range r.Solvers {
			k := exponent(timeCurve(r, solver))
			if math.IsNaN(k) {
				continue
			}
			if k >= steep {
				s.Growth.marks[place{solver, charts.Title}] = `class="steep"`
			}
			panel := chart.CurvePanel{XAxis: sideAxis, YAxis: cellTimeAxis}
			for _, name := range slices.Compact([]string{s.Base, solver}) {
				panel.Curves = append(panel.Curves, timeCurve(r, name))
			}
			charts.Figures = append(charts.Figures, figure{solver, svgURL(chart.LogLog(panel))})
			fitted = lists.AppendNew(fitted, solver)
		}
		if len(charts.Figures) > 0 {
			cell := func(step ladder.Step) string { return text.Number(exponent(timeCurve(r, step.Solver))) }
			s.ScalingCharts = append(s.ScalingCharts, charts)
			columns = append(columns, text.Column{Heading: charts.Title, Cell: cell})
		}
	}
	var steps []ladder.Step
	for _, solver := range fitted {
		steps = append(steps, ladder.Step{Solver: solver})
	}
	s.Growth.Table = text.SolverTable("solver", steps, columns...)
}

// exponent returns k in time ∝ cells^k for a timeCurve, or NaN with under two sizes.
// Fixed costs bend the curve at the smallest size, so it is fitted without that where possible.
func exponent(c chart.Curve) float64 {
	from := min(len(c.X)-2, 1)
	if from < 0 || c.X[from] == c.X[len(c.X)-1] {
		return math.NaN()
	}
	return 1 + stats.Exponent(c.X[from:], c.Y[from:])/2 // the curve has the time for a cell against the side
}

// timeCurve has a solver's nanoseconds for a cell, against the side of a square as large as the grid.
func timeCurve(r ladder.Selection, solver string) chart.Curve {
	c := chart.Curve{Name: solver}
	for _, w := range r.Workloads {
		if ladder.Applies(solver, w) {
			c.Add(math.Sqrt(w.Size.Cells()), 1e9*r.On(w).Median(solver, benchfile.CellTime))
		}
	}
	return c
}
