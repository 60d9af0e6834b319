package report

import (
	"fmt"
	"math"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/report/chart"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// steep is the exponent from which growth is marked as worse than linear.
const steep = 1.25

// addScaling draws time against size for each family that ran at several sizes.
func (p *problem) addScaling() error {
	p.Growth.Columns = append([]string{"family"}, p.impls...)
	for _, family := range p.results.Families(p.Name) {
		var curves []chart.Curve
		line, fitted := row{Name: family}, false
		for _, impl := range p.impls {
			curve, c := p.curve(family, impl), cell{Text: "-"}
			if n := len(curve.X); n > 1 && curve.X[min(n-2, 1)] < curve.X[n-1] {
				// Fixed costs bend the curve at the smallest size, so fit without it where possible.
				from := min(n-2, 1)
				exponent := stats.Exponent(curve.X[from:], curve.Y[from:])
				if c.Text, fitted = fmt.Sprintf("%.2f", exponent), true; exponent >= steep {
					c.Class = "steep"
				}
			}
			curves, line.Cells = append(curves, curve), append(line.Cells, c)
		}
		if !fitted {
			continue
		}
		svg, err := chart.LogLog(curves, "cells in a grid", "time for a grid (µs)")
		if err != nil {
			return err
		}
		p.ScalingCharts, p.Growth.Rows = append(p.ScalingCharts, figure{family, svgURL(svg)}), append(p.Growth.Rows, line)
	}
	svg, err := chart.Legend(p.impls)
	p.ScalingLegend = svgURL(svg)
	return err
}

func (p *problem) curve(family, impl string) (c chart.Curve) {
	for _, size := range p.results.Sizes(p.Name) {
		cells := size.Cells()
		if perCell := p.results.Median(ladder.Workload{Benchmark: p.Name, Family: family, Size: size}, impl, ladder.CellTime); !math.IsNaN(perCell) {
			c.X, c.Y = append(c.X, cells), append(c.Y, 1e6*perCell*cells)
		}
	}
	return c
}
