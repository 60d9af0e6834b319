package main

import (
	"fmt"
	"math"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/plain"
	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// scorecard is the table of the project's speed and memory targets.
type scorecard struct{ *table }

// noGoal marks a target with nothing beyond it.
var noGoal = math.NaN()

func (s scorecard) atLeast(what string, got float64, shown string, target, goal float64) {
	s.add(what, shown, target, goal, got >= target, got >= goal)
}

func (s scorecard) atMost(what string, got float64, shown string, target, goal float64) {
	s.add(what, shown, target, goal, got <= target, got <= goal)
}

func (s scorecard) add(what, shown string, target, goal float64, met, beyond bool) {
	verdict, goalText := "**short**", fmt.Sprint(goal)
	if beyond {
		verdict = "goal met"
	} else if met {
		verdict = "met"
	}
	if math.IsNaN(goal) {
		goalText = "-"
	}
	s.row(what, shown, fmt.Sprint(target), goalText, verdict)
}

func (r *run) targets() string {
	s := scorecard{newTable("What", "Measured", "Target", "Goal", "")}
	for i, problem := range problems {
		r.speedTargets(s, problem, []float64{4, 8}[i], []float64{10, 25}[i], []float64{0.9, 1.2}[i])
	}
	real, peers := r.results["real"], r.results["peers"]
	contest := real.SpeedUp(real.Workloads[:1], "auto", "singlepass").Estimate
	s.atLeast("The contest file, `auto` over `singlepass`", contest, times(contest), 0.9, noGoal)
	process := peers.SpeedUp(one(mixedFile), "bfslab", "cpp").Estimate
	s.atLeast("`bfslab solve` over the C++ peer, whole process", process, times(process), 4, 10)

	reading, slowest := math.Inf(1), ""
	for _, format := range []string{"uva", "bapc", "poj"} {
		if share := stats.PairedRatio(r.readTimes(format, "count"), r.readTimes(format, "reader"), 1).Estimate; share < reading {
			reading, slowest = share, format
		}
	}
	s.atLeast("Reading, as a share of `bytes.Count`'s speed, slowest format", reading, plain.Number(reading)+" ("+slowest+")", 0.1, 0.33)

	peak, allocations := 0.0, 0.0
	for _, w := range r.results["peak"].Workloads {
		peak = max(peak, r.results["peak"].Median(w, "bfslab", "peak-B/cell"))
	}
	s.atMost("Peak bytes a cell of `solve` at 10,000×10,000, at most", peak, plain.Number(peak), 4, 2)
	for _, w := range r.results["ladder"].Workloads {
		allocations = max(allocations, r.results["ladder"].Median(w, "auto", ladder.Allocs))
	}
	s.atMost("Allocations of a warm `auto`, at most", allocations, fmt.Sprint(allocations), 0, noGoal)
	return s.String()
}

func (r *run) speedTargets(s scorecard, problem string, target, goal, floor float64) {
	for _, source := range [][3]string{{"ladder", problem, ""}, {"unseen", "Unseen" + problem, ", unseen terrains"}} {
		results, label := r.results[source[0]], problem+source[2]
		mean := results.SpeedUp(results.Select(source[1], measure.Square(1000), true), "auto", "singlepass").Estimate
		s.atLeast(label+": `auto` over `singlepass` at 1000×1000", mean, times(mean), target, goal)
		least, worst, _ := extremes(results, results.Select(source[1], measure.Square(1000), false), "auto", "singlepass")
		s.atLeast(label+": the worst family", least, worst, floor, 2)
	}
	results, large, peers := r.results["ladder"], r.results["large"], r.results["peers"]
	small := results.SpeedUp(append(results.Select(problem, measure.Square(19), true), results.Select(problem, measure.Square(100), true)...), "auto", "singlepass").Estimate
	s.atLeast(problem+": 19×19 and 100×100", small, times(small), 1, 3)
	perCell := func(size int) []float64 {
		return large.Across(large.Select(problem, measure.Square(size), true), "auto", ladder.CellTime)
	}
	growth := stats.PairedRatio(perCell(3162), perCell(1000), 1).Estimate
	s.atMost(problem+": time a cell at ten times the cells, at most", growth, times(growth), 2, 1.2)
	lag := peers.SpeedUp(peers.Select(problem, measure.Square(1000), true), "cpp", "singlepass").Estimate
	s.atMost(problem+": `singlepass`'s time over the C++ peer's, at most", lag, times(lag), 1.15, noGoal)
}

func (r *run) readTimes(format, impl string) (seconds []float64) {
	for _, b := range results.By("/format", "/impl").Group(r.files["read"]) {
		if b.Get("/format") == format && b.Get("/impl") == impl {
			seconds = b.Samples[ladder.Time]
		}
	}
	return seconds
}
