package page

import (
	"fmt"
	"math"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// steep is the exponent from which growth is marked as worse than linear.
const steep = 1.25

// addScaling fits time against size for each family that ran at several sizes,
// and draws a small chart for each solver.
func (p *problem) addScaling() error {
	p.Growth.Columns = append([]string{"family"}, p.impls...)
	for _, family := range p.results.Families(p.Name) {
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
			line.Cells = append(line.Cells, c)
		}
		if !fitted {
			continue
		}
		p.Growth.Rows = append(p.Growth.Rows, line)
		charts := sweep{Title: family}
		for _, impl := range p.impls {
			if own := p.curve(family, impl); len(own.X) > 1 {
				svg, err := chart.LogLog(own, p.curve(family, p.Base), "cells in a grid", "time for a grid (µs)")
				if err != nil {
					return err
				}
				charts.Figures = append(charts.Figures, figure{impl, svgURL(svg)})
			}
		}
		p.ScalingCharts = append(p.ScalingCharts, charts)
	}
	return nil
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
