package page

import (
	"html/template"
	"math"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// steep is the exponent from which growth is marked as worse than linear.
const steep = 1.25

// addScaling fits time against size for each family that ran at several sizes,
// and draws a small chart for each solver.
func (s *section) addScaling() {
	var steps []ladder.Step
	for _, solver := range timedOnAny(s.timed) {
		steps = append(steps, ladder.Step{Solver: solver})
	}
	var columns []text.Column
	s.Growth.marks = map[[2]string]template.HTMLAttr{}
	for _, r := range s.timed.GroupBy(familyOf) {
		charts := figures{Title: r.Workloads[0].Family}
		for _, solver := range r.Solvers {
			k := exponent(curve(r, solver))
			if k >= steep {
				s.Growth.marks[[2]string{solver, charts.Title}] = `class="steep"`
			}
			if !math.IsNaN(k) {
				svg := chart.LogLog(curve(r, solver), curve(r, s.Base), "cells in a grid", "time for a grid (µs)")
				charts.Figures = append(charts.Figures, figure{solver, svgURL(svg)})
			}
		}
		if len(charts.Figures) > 0 {
			cell := func(step ladder.Step) string { return text.Number(exponent(curve(r, step.Solver))) }
			s.ScalingCharts, columns = append(s.ScalingCharts, charts), append(columns, text.Column{Heading: charts.Title, Cell: cell})
		}
	}
	s.Growth.Table = text.SolverTable("solver", steps, columns...)
}

// exponent is NaN for a curve with under two sizes. Fixed costs bend it at the
// smallest, so it is fitted without that where possible.
func exponent(c chart.Curve) float64 {
	from := min(len(c.X)-2, 1)
	if from < 0 || c.X[from] == c.X[len(c.X)-1] {
		return math.NaN()
	}
	return stats.Exponent(c.X[from:], c.Y[from:])
}

func curve(r ladder.Selection, solver string) (c chart.Curve) {
	for _, w := range r.Workloads {
		perCell := r.On(w).Median(solver, results.CellTime)
		if ladder.Applies(solver, w) && !math.IsNaN(perCell) {
			c.X, c.Y = append(c.X, w.Size.Cells()), append(c.Y, 1e6*perCell*w.Size.Cells())
		}
	}
	return c
}
