// Package chart draws the lab's charts as SVG. They are small enough to read on
// a phone, and tell their series apart by shape as well as by colour.
//
// Each function takes plain values and returns a whole file, drawn with gonum/plot. rows.go and bars.go have the
// charts with a row for each solver, and curves.go those against the grid's size. Ratios get a log axis with a
// line at 1, so that twice as fast and twice as slow lie equally far from it.
package chart

import (
	"bytes"
	"image/color"
	"math"

	"github.com/bfslab/bfslab/internal/report/text"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Okabe and Ito's colours.
var (
	blue      = color.RGBA{0, 114, 178, 255}
	vermilion = color.RGBA{213, 94, 0, 255}
	orange    = color.RGBA{230, 159, 0, 255}
	green     = color.RGBA{0, 158, 115, 255}
	purple    = color.RGBA{204, 121, 167, 255}
	grey      = color.RGBA{110, 110, 110, 255}
)

const width = 340

var sans = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 11}

func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.X.Label.Text = xLabel
	p.Y.Label.Text = yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = sans
		axis.Tick.Label.Font = sans
	}
	lines := plotter.NewGrid()
	lines.Vertical.Color = color.Gray{225}
	lines.Horizontal.Color = color.Gray{225}
	p.Add(lines)
	return p
}

func segment(x1, y1, x2, y2 float64, colour color.Color, width vg.Length) *plotter.Line {
	return &plotter.Line{XYs: plotter.XYs{{X: x1, Y: y1}, {X: x2, Y: y2}}, LineStyle: draw.LineStyle{Color: colour, Width: width}}
}

func render(width, height vg.Length, paint func(draw.Canvas)) []byte {
	canvas := vgsvg.New(width, height)
	area := draw.New(canvas)
	area.SetColor(color.White)
	area.Fill(area.Rectangle.Path())
	paint(draw.Crop(area, 4, -12, 4, -6))
	var svg bytes.Buffer
	canvas.WriteTo(&svg) // a buffer takes anything
	// Few readers have the font whose metrics the layout used; these have the same.
	const family = "font-family:Liberation Sans"
	return bytes.ReplaceAll(svg.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif"))
}

// logScale widens an axis to whole powers of 2, and marks at most six of them, as format writes them.
func logScale(axis *plot.Axis, format func(float64) string) {
	const base = 2
	first := math.Floor(math.Log(axis.Min) / math.Log(base))
	last := math.Floor(math.Log(axis.Max)/math.Log(base) + 0.99)
	last = max(last, first+1)
	var ticks []plot.Tick
	for power := first; power <= last; power += math.Ceil((last - first + 1) / 6) {
		value := math.Pow(base, power)
		ticks = append(ticks, plot.Tick{Value: value, Label: format(value)})
	}
	axis.Min = math.Pow(base, first)
	axis.Max = max(axis.Max, math.Pow(base, last))
	axis.Scale = plot.LogScale{}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
}

// ratioTick writes a mark on an axis of ratios, as 8× or 1/8.
func ratioTick(ratio float64) string {
	if ratio < 1 {
		return "1/" + text.Number(1/ratio)
	}
	return text.Number(ratio) + "×"
}

// label keeps a name from a result file to one short line.
func label(name string) string {
	const most = 26
	if letters := []rune(text.Escape(name)); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text.Escape(name)
}
