package chart

import (
	"image/color"

	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/report/text"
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
func Sweep(points []Interval, axis string) []byte {
	p := newPlot(axis, "speed-up")
	curve := &plotter.Line{LineStyle: draw.LineStyle{Color: grey, Width: 1}}
	end := float64(len(points)) - 0.5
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
	p.X.Min = -0.5
	p.X.Max = end
	p.X.Tick.Marker = ticks
	logScale(&p.Y, ratioTick)
	return render(270, 190, p.Draw)
}

// valueStyle is for a value that is written beside its point or bar.
var valueStyle = draw.TextStyle{Color: color.Black, Font: sans, Handler: plot.DefaultTextHandler}

// A Panel is one chart of ratios.
type Panel struct {
	Axis      string
	Intervals []Interval
}

// Ratios draws panels side by side. Each ratio is a point on its interval, with its value, on a log axis with a line at 1.
func Ratios(panels ...Panel) []byte {
	var plots []*plot.Plot
	rows := 0
	for _, panel := range panels {
		p := newPlot(panel.Axis, "")
		p.Add(segment(1, 0.5, 1, 0.5-float64(len(panel.Intervals)), grey, 1))
		var names []string
		values := &plotter.Labels{Offset: vg.Point{X: 6, Y: -3.5}}
		for i, interval := range panel.Intervals {
			y := -float64(i)
			glyph := interval.glyph()
			end := interval.Estimate
			if interval.HasInterval() {
				p.Add(segment(interval.Low, y, interval.High, y, glyph.Color, 1.5))
				end = interval.High
			}
			p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: interval.Estimate, Y: y}}, GlyphStyle: glyph})
			names = append(names, interval.Label)
			values.XYs = append(values.XYs, plotter.XY{X: max(end, 1), Y: y}) // clear of the line
			values.Labels = append(values.Labels, text.ShortGain(interval.Ratio))
			values.TextStyle = append(values.TextStyle, valueStyle)
		}
		p.Add(values)
		logScale(&p.X, ratioTick)
		nameRows(p, names)
		plots = append(plots, p)
		rows = max(rows, len(names))
	}
	return renderRows(rows, plots...)
}

// A Strip is one row of a Strips chart.
type Strip struct {
	Label  string
	Values []float64
}

// Strips draws every value as a faint point.
func Strips(strips []Strip, axis string) []byte {
	p := newPlot(axis, "")
	var labels []string
	for i, strip := range strips {
		points := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: color.NRGBA{blue.R, blue.G, blue.B, 90}, Radius: 2,
			Shape: draw.BoxGlyph{}}}
		for _, value := range strip.Values {
			points.XYs = append(points.XYs, plotter.XY{X: value, Y: -float64(i)})
		}
		p.Add(points)
		labels = append(labels, strip.Label)
	}
	p.X.Min = min(p.X.Min, -5)
	p.X.Max = max(p.X.Max, 5)
	nameRows(p, labels)
	return renderRows(len(labels), p)
}

func nameRows(p *plot.Plot, labels []string) {
	var ticks plot.ConstantTicks
	for i, name := range labels {
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: label(name)})
	}
	p.Y.Min = 0.5 - float64(len(labels))
	p.Y.Max = 0.5
	p.Y.Tick.Marker = ticks
}

func renderRows(rows int, plots ...*plot.Plot) []byte {
	return render(vg.Length(len(plots))*(width+40), vg.Length(56+19*rows), func(area draw.Canvas) {
		for i, p := range plots {
			p.Draw(draw.Tiles{Rows: 1, Cols: len(plots), PadX: 20}.At(area, i, 0))
		}
	})
}
