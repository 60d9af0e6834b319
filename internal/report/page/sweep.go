package page

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/chart"
)

// addSweeps draws each solver against its baseline as one thing varies: the share
// of walls, or the size and shape. Where the curve crosses 1, the finding flips.
func (s *section) addSweeps() {
	walls := func(w ladder.Workload) int { return workload.WallPercent(w.Family) }
	for _, r := range s.timed.Filter(func(w ladder.Workload) bool { return walls(w) >= 0 }).GroupBy(sizeOf) {
		slices.SortFunc(r.Workloads, func(a, b ladder.Workload) int { return walls(a) - walls(b) })
		s.addSweep("% of walls, at size "+sizeOf(r.Workloads[0]), r, func(w ladder.Workload) string { return fmt.Sprint(walls(w)) })
	}
	for _, r := range s.timed.GroupBy(familyOf) {
		s.addSweep("size, on "+r.Workloads[0].Family, r, sizeOf)
	}
}

func (s *section) addSweep(title string, r ladder.Selection, label func(ladder.Workload) string) {
	sweep, ran := figures{Title: title}, timedOnAny(r)
	for _, solver := range ran {
		var points []chart.Interval
		var step ladder.Step
		for _, w := range r.Workloads {
			step = r.On(w).Step(solver, ran)
			if step.Gain.Pairs > 0 {
				points = append(points, chart.Interval{Label: label(w), Ratio: step.Gain})
			}
		}
		if len(points) > 1 {
			sweep.Figures = append(sweep.Figures, figure{solver + " over " + step.Base, svgURL(chart.Sweep(points, title))})
		}
	}
	if len(sweep.Figures) > 0 {
		s.Sweeps = append(s.Sweeps, sweep)
	}
}
