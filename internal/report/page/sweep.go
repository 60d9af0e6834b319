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
	for _, r := range s.timed.Filter(hasRandomWalls).GroupBy(sizeOf) {
		slices.SortFunc(r.Workloads, func(a, b ladder.Workload) int { return wallsOf(a) - wallsOf(b) })
		s.addSweep("% of walls, at size "+sizeOf(r.Workloads[0]), r, func(w ladder.Workload) string { return fmt.Sprint(wallsOf(w)) })
	}
	for _, r := range s.timed.GroupBy(familyOf) {
		s.addSweep("size, on "+r.Workloads[0].Family, r, sizeOf)
	}
}

func hasRandomWalls(w ladder.Workload) bool {
	_, ok := workload.WallPercent(w.Family)
	return ok
}

func wallsOf(w ladder.Workload) int {
	percent, _ := workload.WallPercent(w.Family)
	return percent
}

func (s *section) addSweep(title string, r ladder.Selection, label func(ladder.Workload) string) {
	sweep := figures{Title: title}
	ran := timedOnAny(r)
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
