package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/bfslab/bfslab/internal/report/text"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Curve is a named series of positive points.
type Curve struct {
	Name string
	X, Y []float64
}

// Add appends a point, unless a log axis cannot hold it.
func (c *Curve) Add(x, y float64) {
	if y > 0 && !math.IsInf(y, 0) {
		c.X = append(c.X, x)
		c.Y = append(c.Y, y)
	}
}

var curveStyles = []draw.GlyphStyle{
	{Color: vermilion, Shape: draw.BoxGlyph{}}, {Color: orange, Shape: draw.PyramidGlyph{}}, {Color: blue, Shape: draw.CircleGlyph{}},
	{Color: green, Shape: draw.CrossGlyph{}}, {Color: purple, Shape: draw.RingGlyph{}}, {Color: color.Black, Shape: draw.PlusGlyph{}},
	{Color: grey, Shape: draw.SquareGlyph{}},
}

// A CurvePanel is one chart of curves. The i-th curves of all the panels have the same name.
type CurvePanel struct {
	XAxis, YAxis string
	Curves       []Curve
}

// LogLog draws panels one above the other, on log axes, with a legend beside each.
func LogLog(panels ...CurvePanel) []byte {
	const (
		height      = 200
		legendWidth = 90
	)
	return render(width+40, vg.Length(len(panels))*height, func(area draw.Canvas) {
		for i, panel := range panels {
			tile := draw.Tiles{Rows: len(panels), Cols: 1, PadY: 14}.At(area, 0, i)
			p, legend := panel.plot()
			p.Draw(draw.Crop(tile, 0, -legendWidth, 0, 0))
			legend.Draw(tile)
		}
	})
}

func (panel CurvePanel) plot() (*plot.Plot, plot.Legend) {
	p := newPlot(panel.XAxis, "")
	legend := plot.NewLegend()
	p.Title.Text = panel.YAxis
	p.Title.TextStyle.Font = sans
	p.Title.Padding = 4
	legend.Top = true
	legend.YOffs = -20
	legend.TextStyle.Font = sans
	legend.Padding = 3
	var xs []float64
	for i, curve := range panel.Curves {
		style := curveStyles[i%len(curveStyles)]
		style.Radius = 3
		line := &plotter.Line{LineStyle: draw.LineStyle{Color: style.Color, Width: 1.2}}
		for j, x := range curve.X {
			line.XYs = append(line.XYs, plotter.XY{X: x, Y: curve.Y[j]})
		}
		if len(line.XYs) > 0 {
			points := &plotter.Scatter{XYs: line.XYs, GlyphStyle: style}
			p.Add(line, points)
			legend.Add(label(curve.Name), line, points)
			xs = append(xs, curve.X...)
		}
	}
	if xs == nil {
		return p, legend
	}
	slices.Sort(xs)
	xs = slices.Compact(xs)
	var ticks plot.ConstantTicks
	for i := 0; i < len(xs); i += 1 + len(xs)/7 {
		ticks = append(ticks, plot.Tick{Value: xs[i], Label: fmt.Sprintf("%.0f", xs[i])})
	}
	p.X.Min = p.X.Min / 1.1
	p.X.Max = p.X.Max * 1.1
	p.X.Scale = plot.LogScale{}
	p.X.Tick.Marker = ticks
	logScale(&p.Y, text.Number)
	return p, legend
}
