package chart

import (
	"image/color"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Curve is a series of positive points.
type Curve struct{ X, Y []float64 }

func (c Curve) line(colour color.Color, dashes ...vg.Length) *plotter.Line {
	line := &plotter.Line{LineStyle: draw.LineStyle{Color: colour, Width: 1.2, Dashes: dashes}}
	for i := range c.X {
		line.XYs = append(line.XYs, plotter.XY{X: c.X[i], Y: c.Y[i]})
	}
	return line
}

// LogLog draws a curve on log axes, over a dashed one to compare it with, which may be empty.
func LogLog(own, base Curve, xAxis, yAxis string) []byte {
	p, line := newPlot(xAxis, yAxis), own.line(blue)
	if len(base.X) > 0 {
		p.Add(base.line(grey, 4, 2))
	}
	p.Add(line, &plotter.Scatter{XYs: line.XYs, GlyphStyle: draw.GlyphStyle{Color: blue, Radius: 2.8, Shape: draw.BoxGlyph{}}})
	logScale(&p.X, 10)
	logScale(&p.Y, 10)
	return render(270, 190, p.Draw)
}
