package page

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/workload"
)

// addSweeps draws each solver against its baseline as one thing varies: the share
// of walls, or the size and shape. Where the curve crosses 1, the finding flips.
func (s *section) addSweeps() {
	walls := func(w ladder.Workload) int { return workload.WallsOf(w.Family) }
	for _, size := range ladder.Distinct(s.timed, sizeOf) {
		workloads := ladder.Where(s.ofSize(size), func(w ladder.Workload) bool { return walls(w) >= 0 })
		slices.SortFunc(workloads, func(a, b ladder.Workload) int { return walls(a) - walls(b) })
		s.addSweep("% of walls, at size "+size.String(), workloads, func(w ladder.Workload) string { return fmt.Sprint(walls(w)) })
	}
	for _, family := range ladder.Distinct(s.timed, familyOf) {
		workloads := ladder.Where(s.timed, func(w ladder.Workload) bool { return w.Family == family })
		s.addSweep("size, on "+family, workloads, func(w ladder.Workload) string { return w.Size.String() })
	}
}

func (s *section) addSweep(title string, workloads []ladder.Workload, label func(ladder.Workload) string) {
	sweep, ran := figures{Title: title}, s.timedOnAny(workloads)
	for _, solver := range ran {
		var points []chart.Interval
		var step ladder.Step
		for _, w := range workloads {
			step = s.results.Step(solver, ran, w)
			if step.Gain.Rounds > 0 {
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
