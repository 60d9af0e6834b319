package page

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/workload"
)

// addSweeps draws each solver against its baseline as one thing varies: the share
// of walls, or the size and shape. Where the curve crosses 1, the finding flips.
func (s *section) addSweeps() (err error) {
	walls := func(w ladder.Workload) int { return workload.WallsOf(w.Family) }
	for _, size := range ladder.Distinct(s.timed, sizeOf) {
		workloads := ladder.Where(s.ofSize(size), func(w ladder.Workload) bool { return walls(w) >= 0 })
		slices.SortFunc(workloads, func(a, b ladder.Workload) int { return walls(a) - walls(b) })
		err = errors.Join(err, s.addSweep("% of walls, at size "+size.String(), workloads,
			func(w ladder.Workload) string { return fmt.Sprint(walls(w)) }))
	}
	for _, family := range ladder.Distinct(s.timed, familyOf) {
		workloads := ladder.Where(s.timed, func(w ladder.Workload) bool { return w.Family == family })
		err = errors.Join(err, s.addSweep("size, on "+family, workloads, func(w ladder.Workload) string { return w.Size.String() }))
	}
	return err
}

func (s *section) addSweep(title string, workloads []ladder.Workload, label func(ladder.Workload) string) error {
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
		if len(points) < 2 {
			continue
		}
		svg, err := chart.Sweep(points, title)
		if err != nil {
			return err
		}
		sweep.Figures = append(sweep.Figures, figure{solver + " over " + step.Base, svgURL(svg)})
	}
	if len(sweep.Figures) > 0 {
		s.Sweeps = append(s.Sweeps, sweep)
	}
	return nil
}
