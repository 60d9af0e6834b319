package main

import (
	"slices"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/report/chart"
	"github.com/bfslab/bfslab/internal/report/page"
	"github.com/bfslab/bfslab/internal/report/text"
)

// charts returns each chart's SVG, by its path.
func (r Run) charts() map[string]string {
	return map[string]string{
		"results/ladder.svg": string(chart.Ratios(r.ladderPanel("Fire"), r.ladderPanel("Doors"))),
		"results/growth.svg": string(page.GrowthChart(r.On("classic", "Fire", "", 0).Selection)),
		"results/short.svg":  string(chart.LogLog(r.shortPanel("Fire"), r.shortPanel("Doors"))),
		"results/server.svg": string(r.serverChart()),
	}
}

// ladderPanel has each solver's speed-up over list in one problem, where its idea applies.
func (r Run) ladderPanel(problem string) chart.Panel {
	panel := chart.Panel{Axis: problem + " against list: mean of six families (* classic)"}
	ordinary := r.On("ladder", problem, "", 1000).Ordinary()
	for _, step := range ordinary.Tree() {
		row := chart.Interval{Label: step.Solver, Ratio: ordinary.SpeedUp(step.Solver, "list")}
		if slices.Contains(r.On("classic", "", "", 0).Solvers, step.Solver) {
			row.Label = "* " + row.Label
		}
		if step.Applies && step.Solver != "list" {
			panel.Intervals = append(panel.Intervals, row)
		}
	}
	return panel
}

// shortPanel has each solver's time for a short search, against the grid's side.
func (r Run) shortPanel(problem string) chart.CurvePanel {
	panel := chart.CurvePanel{XAxis: "the grid's side", YAxis: problem + ": µs for a search of 50 steps"}
	short := r.Thrice("service", "Short"+problem, "", 0)
	for _, solver := range short.Solvers {
		curve := chart.Curve{Name: solver}
		for _, s := range short.Each() {
			curve.Add(float64(s.Workloads[0].Size.Rows), 1e6*s.figure(solver, benchfile.Time))
		}
		panel.Curves = append(panel.Curves, curve)
	}
	return panel
}

// serverChart has each solver's p99 beside the large heap.
func (r Run) serverChart() []byte {
	load := r.Thrice("service", "Load", "", 0).Under("live=256MB")
	var bars []chart.Bar
	for _, solver := range load.Solvers {
		p99 := load.figure(solver, benchfile.P99)
		bars = append(bars, chart.Bar{Label: solver, Value: p99, Text: text.Amount(p99, benchfile.P99)})
	}
	return chart.Bars("p99 of a request, beside a live heap of 256 MB", bars)
}
