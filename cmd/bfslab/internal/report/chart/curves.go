package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Curve is a series of positive points.
type Curve struct{ X, Y []float64 }

func style(series int) (draw.LineStyle, draw.GlyphStyle) {
	line := draw.LineStyle{Color: colours[series%len(colours)], Width: 1.2}
	if series/len(colours)%2 == 1 {
		line.Dashes = []vg.Length{4, 2}
	}
	return line, draw.GlyphStyle{Color: line.Color, Radius: 2.8, Shape: shapes[series%len(shapes)]}
}

// LogLog draws curves on log axes, in the styles that Legend shows. At least one has points.
func LogLog(curves []Curve, xAxis, yAxis string) ([]byte, error) {
	p := newPlot(xAxis, yAxis)
	for series, curve := range curves {
		var points plotter.XYs
		for i := range curve.X {
			points = append(points, plotter.XY{X: curve.X[i], Y: curve.Y[i]})
		}
		if line, glyph := style(series); len(points) > 0 {
			p.Add(&plotter.Line{XYs: points, LineStyle: line}, &plotter.Scatter{XYs: points, GlyphStyle: glyph})
		}
	}
	logScale(&p.X, 10)
	logScale(&p.Y, 10)
	return render(270, 250, p.Draw)
}

// Legend draws the key to the curves of LogLog.
func Legend(names []string) ([]byte, error) {
	const columns, rowHeight = 3, 17
	text := plot.NewLegend().TextStyle
	text.Font, text.YAlign = sans, draw.YCenter
	return render(width+40, vg.Length(12+rowHeight*((len(names)+columns-1)/columns)), func(c draw.Canvas) {
		for series, name := range names {
			line, glyph := style(series)
			x, y := c.Min.X+c.Size().X*vg.Length(series%columns)/columns, c.Max.Y-vg.Length(8+rowHeight*(series/columns))
			c.StrokeLine2(line, x, y, x+26, y)
			c.DrawGlyph(glyph, vg.Point{X: x + 13, Y: y})
			c.FillText(text, vg.Point{X: x + 31, Y: y}, label(name))
		}
	})
}
