package page

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/internal/results/ladder"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// addSweeps draws each solver against its parent as one thing varies: the share
// of walls, or the size and shape. Where the curve crosses 1, the finding flips.
func (p *problem) addSweeps() error {
	var titles []string
	sweeps := map[string][]ladder.Workload{}
	for _, size := range p.results.Sizes(p.Name) {
		workloads := p.timed(p.results.Select(p.Name, size, false))
		slices.SortStableFunc(workloads, func(a, b ladder.Workload) int { return measure.WallsOf(a.Family) - measure.WallsOf(b.Family) })
		for _, w := range workloads {
			keys := []string{"size, on " + w.Family}
			if measure.WallsOf(w.Family) >= 0 {
				keys = append(keys, "% of walls, at size "+size.String())
			}
			for _, title := range keys {
				if sweeps[title] = append(sweeps[title], w); len(sweeps[title]) == 2 {
					titles = append(titles, title)
				}
			}
		}
	}
	for _, title := range titles {
		var figures []figure
		for _, impl := range p.impls {
			base := ladder.Rung(impl).Parent
			if !slices.Contains(p.impls, base) {
				base = p.impls[0]
			}
			var points []chart.Interval
			for _, w := range sweeps[title] {
				point := chart.Interval{Label: w.Size.String(), Ratio: p.results.SpeedUp([]ladder.Workload{w}, impl, base)}
				if title[0] == '%' {
					point.Label = fmt.Sprint(measure.WallsOf(w.Family))
				}
				if point.Rounds > 0 && impl != base {
					points = append(points, point)
				}
			}
			if len(points) > 1 {
				svg, err := chart.Sweep(points, title)
				if err != nil {
					return err
				}
				figures = append(figures, figure{impl + " over " + base, svgURL(svg)})
			}
		}
		if len(figures) > 0 {
			p.Sweeps = append(p.Sweeps, sweep{title, figures})
		}
	}
	return nil
}

type sweep struct {
	Title   string
	Figures []figure
}
