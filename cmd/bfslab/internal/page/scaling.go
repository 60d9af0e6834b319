package page

import (
	"math"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// steep is the exponent from which growth is marked as worse than linear.
const steep = 1.25

func familyOf(w ladder.Workload) string { return w.Family }

// addScaling fits time against size for each family that ran at several sizes,
// and draws a small chart for each solver.
func (s *section) addScaling() {
	s.Growth = newTable("solver")
	for _, solver := range s.solvers {
		s.Growth.Add(solver)
	}
	for _, family := range ladder.Distinct(s.timed, familyOf) {
		charts := figures{Title: family}
		for _, solver := range s.solvers {
			if own := s.curve(family, solver); !math.IsNaN(exponent(own)) {
				svg := chart.LogLog(own, s.curve(family, s.Base()), "cells in a grid", "time for a grid (µs)")
				charts.Figures = append(charts.Figures, figure{solver, svgURL(svg)})
			}
		}
		if len(charts.Figures) == 0 {
			continue
		}
		s.ScalingCharts, s.Growth.Headings = append(s.ScalingCharts, charts), append(s.Growth.Headings, family)
		for i, solver := range s.solvers {
			k := exponent(s.curve(family, solver))
			if k >= steep {
				s.Growth.marks[[2]int{i, len(s.Growth.Rows[i])}] = `class="steep"`
			}
			s.Growth.Rows[i] = append(s.Growth.Rows[i], text.Number(k))
		}
	}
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

func (s *section) curve(family, solver string) (c chart.Curve) {
	for _, w := range s.timed {
		perCell := s.results.Typical(solver, results.CellTime, w)
		if w.Family == family && ladder.Applies(solver, w) && !math.IsNaN(perCell) {
			c.X, c.Y = append(c.X, w.Size.Cells()), append(c.Y, 1e6*perCell*w.Size.Cells())
		}
	}
	return c
}
