package page

import (
	"errors"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/words"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/picture"
	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// problem is the report's section on one problem.
type problem struct {
	results  *ladder.Results
	impls    []string // those that ran on it
	shown    []stats.Ratio
	Name     string
	Findings []string

	Counts         []titledTable
	Size           measure.Size // of the ladder, the allocations and the spread
	Terrains       string
	LadderChart    template.URL
	Ladder, Memory table
	SpreadChart    template.URL
	Base           string
	HeatMaps       []heatMap
	ScalingCharts  []sweep
	Sweeps         []sweep
	Growth         table
}

type heatMap struct {
	Size  measure.Size
	Table table
}

type figure struct {
	Title string
	Image template.URL
}

func svgURL(svg []byte) template.URL { return dataURL("image/svg+xml", svg) }

func newProblem(results *ladder.Results, name string) (problem, error) {
	p := problem{results: results, Name: name}
	for _, impl := range results.Impls {
		if slices.ContainsFunc(results.Workloads, func(w ladder.Workload) bool { return w.Benchmark == name && p.ran(w, impl) }) {
			p.impls = append(p.impls, impl)
		}
	}
	if p.addCounts(); len(p.impls) == 0 && len(p.Counts) > 0 {
		return p, nil
	} else if len(p.impls) == 0 {
		return p, fmt.Errorf("the results for %s hold no times", name)
	}
	if p.Base = p.impls[0]; slices.Contains(p.impls, "singlepass") {
		p.Base = "singlepass"
	}
	// The main size is the largest of those with the most results.
	most := 0
	for _, size := range results.Sizes(name) {
		m, count := p.heatMap(size)
		if count == 0 {
			continue
		}
		if count >= most {
			p.Size, most = size, count
		}
		p.HeatMaps = append([]heatMap{m}, p.HeatMaps...)
	}
	if err := p.addLadder(); err != nil {
		return p, err
	}
	err := errors.Join(p.addScaling(), p.addSweeps())
	return p, err
}

// Footnotes explain the marks in the section.
func (p problem) Footnotes() []string { return words.Footnotes(p.shown) }

func (p *problem) ran(w ladder.Workload, impl string) bool {
	return len(p.results.Samples(w, impl, ladder.Time)) > 0
}

// timed leaves out the workloads that were only counted.
func (p *problem) timed(workloads []ladder.Workload) []ladder.Workload {
	return slices.DeleteFunc(workloads, func(w ladder.Workload) bool {
		return !slices.ContainsFunc(p.impls, func(impl string) bool { return p.ran(w, impl) })
	})
}

func (p *problem) addLadder() error {
	r, terrains := p.results, p.timed(p.results.Select(p.Name, p.Size, true))
	if len(terrains) == 0 {
		terrains = p.timed(r.Select(p.Name, p.Size, false))
	}
	// A sweep of a few solvers must not leave the others out of the ladder.
	ran := func(w ladder.Workload) (n int) {
		for _, impl := range p.impls {
			n += min(len(r.Samples(w, impl, ladder.Time)), 1)
		}
		return n
	}
	most := ran(slices.MaxFunc(terrains, func(a, b ladder.Workload) int { return ran(a) - ran(b) }))
	terrains = slices.DeleteFunc(terrains, func(w ladder.Workload) bool { return ran(w) < most })
	var families []string
	for _, w := range terrains {
		families = append(families, w.Family)
	}
	if p.Terrains = strings.Join(families, ", "); len(families) > 1 {
		p.Terrains = "the geometric mean of " + p.Terrains
	}
	p.Ladder.Columns = []string{"solver", "parent", "speed-up over parent", "ns/cell", "the idea that changed"}
	p.Memory.Columns = []string{"solver", "allocations/op", "allocated/op", "retained"}
	var steps []chart.Interval
	var spreads []chart.Strip
	l := words.NewLadder(r, terrains)
	p.Findings = l.Findings()
	for _, rung := range l.Rungs {
		impl := rung.Name
		line := textRow(impl, rung.Parent, words.WithInterval(rung.Gain), words.OrDash(rung.CellTime, plain.Number), rung.Idea)
		line.Cells[0].Class, line.Cells[3].Class = "words", "words"
		p.Ladder.Rows = append(p.Ladder.Rows, line)
		if p.shown = append(p.shown, rung.Gain); rung.Gain.Rounds > 0 {
			steps = append(steps, chart.Interval{Label: impl + " / " + rung.Parent, Ratio: rung.Gain})
		}

		mean := func(unit string) (sum float64) {
			for _, w := range terrains {
				sum += r.Median(w, impl, unit) / float64(len(terrains))
			}
			return sum
		}
		p.Memory.Rows = append(p.Memory.Rows, textRow(impl,
			words.OrDash(mean(ladder.Allocs), words.Whole), words.OrDash(mean(ladder.Bytes), plain.Bytes), words.OrDash(mean(ladder.Retained), plain.Bytes)))

		spread := chart.Strip{Label: impl}
		for _, w := range terrains {
			median := r.Median(w, impl, ladder.Time)
			for _, sample := range r.Samples(w, impl, ladder.Time) {
				spread.Values = append(spread.Values, 100*(sample/median-1))
			}
		}
		spreads = append(spreads, spread)
	}
	if len(steps) > 0 {
		svg, err := chart.Ratios(steps, "speed-up over the parent (×, log scale)")
		if err != nil {
			return err
		}
		p.LadderChart = svgURL(svg)
	}
	svg, err := chart.Strips(spreads, "difference from the benchmark's median (%)")
	p.SpreadChart = svgURL(svg)
	return err
}

// heatMap also returns the number of its cells that have a result.
func (p *problem) heatMap(size measure.Size) (m heatMap, count int) {
	workloads := p.timed(p.results.Select(p.Name, size, false))
	impls := slices.DeleteFunc(slices.Clone(p.impls), func(impl string) bool {
		return !slices.ContainsFunc(workloads, func(w ladder.Workload) bool { return p.ran(w, impl) })
	})
	m = heatMap{size, table{Columns: append([]string{"family"}, impls...)}}
	for _, w := range workloads {
		line := row{Name: w.Family, Thumbnail: thumbnail(w.Family)}
		for _, impl := range impls {
			ratio := p.results.SpeedUp([]ladder.Workload{w}, impl, p.Base)
			c := cell{Text: strings.Replace(words.Gain(ratio), words.Unclear, "none", 1)}
			if p.shown = append(p.shown, ratio); ratio.IsReal() {
				c.Style = heat(ratio.Estimate)
			} else if impl == p.Base {
				c.Text = "-"
			}
			if p.ran(w, impl) {
				count++
			}
			line.Cells = append(line.Cells, c)
		}
		m.Table.Rows = append(m.Table.Rows, line)
	}
	return m, count
}

// heat is blue for a gain and orange for a loss, at full strength from 16×.
func heat(speedUp float64) template.CSS {
	colour, strength := "86,160,225", min(math.Abs(math.Log2(speedUp))/4, 1)
	if speedUp < 1 {
		colour = "230,140,30"
	}
	return template.CSS(fmt.Sprintf("background:rgba(%s,%.2f)", colour, 0.1+0.9*strength))
}

// thumbnail is empty for a family that came from a user's file.
func thumbnail(family string) template.URL {
	for _, problem := range []grid.Problem{grid.ProblemFire, grid.ProblemDoors} {
		if g, err := (gen.Series{Family: family, Rows: 41, Cols: 41, Seed: 1}).Grid(problem, 0); err == nil {
			png, _ := picture.Thumbnail(g) // writing to memory cannot fail
			return dataURL("image/png", png)
		}
	}
	return ""
}
