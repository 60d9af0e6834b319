package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// A Bar is one row of a Bars chart.
type Bar struct {
	Label string
	Value float64 // not negative
	Text  string  // the value in words, with its unit
}

// Bars draws a bar for each value, from zero and to scale. The values are written beside the bars, so the axis has no marks.
func Bars(title string, bars []Bar) []byte {
	const thickness = 13
	p := plot.New()
	p.Title.Text = title
	p.Title.TextStyle.Font = sans
	p.Title.Padding = 8
	p.Y.Tick.Label.Font = sans
	p.HideX()
	var names []string
	values := &plotter.Labels{Offset: vg.Point{X: 5, Y: -3.5}}
	for i, bar := range bars {
		y := -float64(i)
		p.Add(segment(0, y, bar.Value, y, blue, thickness))
		names = append(names, bar.Label)
		values.XYs = append(values.XYs, plotter.XY{X: bar.Value, Y: y})
		values.Labels = append(values.Labels, bar.Text)
		values.TextStyle = append(values.TextStyle, valueStyle)
	}
	p.Add(values)
	nameRows(p, names)
	return render(width, vg.Length(36+19*len(bars)), p.Draw)
}
