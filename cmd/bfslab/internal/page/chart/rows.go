package chart

import (
	"image/color"

	"github.com/bfslab/bfslab/internal/results/stats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// An Interval is one row of a Ratios chart.
type Interval struct {
	Label string
	stats.Ratio
}

// glyph is blue for a gain, orange for a loss, and hollow for no clear difference.
func (i Interval) glyph() draw.GlyphStyle {
	switch {
	case !i.Significant():
		return draw.GlyphStyle{Color: grey, Radius: 3.5, Shape: draw.RingGlyph{}}
	case i.Estimate < 1:
		return draw.GlyphStyle{Color: vermilion, Radius: 3.5, Shape: draw.CircleGlyph{}}
	}
	return draw.GlyphStyle{Color: blue, Radius: 3.5, Shape: draw.CircleGlyph{}}
}

// Sweep draws ratios from left to right, joined, with their intervals and a line at 1.
func Sweep(points []Interval, axis string) ([]byte, error) {
	p := newPlot(axis, "speed-up (×)")
	curve, end := &plotter.Line{LineStyle: draw.LineStyle{Color: grey, Width: 1}}, float64(len(points))-0.5
	p.Add(segment(-0.5, 1, end, 1, color.Black, 1), curve)
	var ticks plot.ConstantTicks
	for i, point := range points {
		x := float64(i)
		curve.XYs = append(curve.XYs, plotter.XY{X: x, Y: point.Estimate})
		if point.HasInterval() {
			p.Add(segment(x, point.Low, x, point.High, point.glyph().Color, 1.5))
		}
		p.Add(&plotter.Scatter{XYs: curve.XYs[i:], GlyphStyle: point.glyph()})
		if i%(1+len(points)*len(point.Label)/28) == 0 {
			ticks = append(ticks, plot.Tick{Value: x, Label: label(point.Label)})
		}
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = -0.5, end, ticks
	logScale(&p.Y, 2)
	return render(270, 190, p.Draw)
}

// Ratios draws each ratio as a point on its interval, on a log axis with a line at 1.
func Ratios(intervals []Interval, axis string) ([]byte, error) {
	p := newPlot(axis, "")
	p.Add(segment(1, 0.5, 1, 0.5-float64(len(intervals)), grey, 1))
	var labels []string
	for i, interval := range intervals {
		y, glyph := -float64(i), interval.glyph()
		if interval.HasInterval() {
			p.Add(segment(interval.Low, y, interval.High, y, glyph.Color, 1.5))
		}
		p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: interval.Estimate, Y: y}}, GlyphStyle: glyph})
		labels = append(labels, interval.Label)
	}
	logScale(&p.X, 2)
	return renderRows(p, labels)
}

// A Strip is one row of a Strips chart.
type Strip struct {
	Label  string
	Values []float64
}

// Strips draws every value as a faint point.
func Strips(strips []Strip, axis string) ([]byte, error) {
	p := newPlot(axis, "")
	var labels []string
	for i, strip := range strips {
		points := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: color.NRGBA{blue.R, blue.G, blue.B, 90}, Radius: 2, Shape: draw.BoxGlyph{}}}
		for _, value := range strip.Values {
			points.XYs = append(points.XYs, plotter.XY{X: value, Y: -float64(i)})
		}
		p.Add(points)
		labels = append(labels, strip.Label)
	}
	p.X.Min, p.X.Max = min(p.X.Min, -5), max(p.X.Max, 5)
	return renderRows(p, labels)
}

func renderRows(p *plot.Plot, labels []string) ([]byte, error) {
	var ticks plot.ConstantTicks
	for i, name := range labels {
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: label(name)})
	}
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0.5-float64(len(labels)), 0.5, ticks
	return render(width+40, vg.Length(56+19*len(labels)), p.Draw)
}
