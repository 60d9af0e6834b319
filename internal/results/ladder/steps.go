package ladder

import (
	"slices"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
	"github.com/bfslab/bfslab/internal/workload"
)

// ClassicFive are the solvers that the lab is about. The others explain and extend them.
var ClassicFive = []string{"list", "slice", "ring", "bitset", "singlepass"}

// Baseline returns the solver that another is measured against, among those that
// ran: its nearest ancestor, and the rungs in between that did not run. With no
// ancestor it is the first solver, unless that descends from this one. It may be "".
func Baseline(solver string, ran []string) (base string, between []string) {
	line := ancestors(solver)
	for i, ancestor := range line {
		if slices.Contains(ran, ancestor) {
			slices.Reverse(line[:i])
			return ancestor, line[:i]
		}
	}
	if solver == ran[0] || slices.Contains(ancestors(ran[0]), solver) {
		return "", nil
	}
	return ran[0], nil
}

// ancestors returns a solver's parent, and that one's, and so on.
func ancestors(solver string) (line []string) {
	for parent := workload.SolverInfo(solver).Parent; parent != ""; parent = workload.SolverInfo(parent).Parent {
		line = append(line, parent)
	}
	return line
}

// Applies reports whether a solver's idea is used on a workload. Elsewhere it runs its parent's code.
func Applies(solver string, w Workload) bool {
	switch solver {
	case "rowfill":
		return !strings.HasSuffix(w.Function, "Fire")
	case "beeline":
		return !strings.HasSuffix(w.Function, "Doors")
	case "bitboard": // a file's size is that of its largest grid only
		return max(w.Size.Rows, w.Size.Cols) <= 32 || !workload.IsGenerated(w.Family)
	}
	return true
}

// IsExtreme reports whether a workload is left out of means: a stress family, or open, where Fire needs no search.
func IsExtreme(w Workload) bool {
	return w.Family == "open" || slices.ContainsFunc(gen.Families(), func(f gen.Family) bool { return f.Stress && f.Name == w.Family })
}

// A Step is a solver against its baseline.
type Step struct {
	Solver, Base string
	Between      []string   // as Baseline gives them
	Workloads    []Workload // those on which its idea applies; there may be none
	Gain         stats.Ratio
	Depth        int // below the top of a Tree
}

// Idea returns the one idea that the gain can be credited to, or "".
func (s Step) Idea() string {
	if info := workload.SolverInfo(s.Solver); info.Parent == s.Base {
		return info.Idea
	}
	return ""
}

// Step compares a solver with its baseline among those that ran on some workloads.
func (r *Results) Step(solver string, ran []string, workloads ...Workload) Step {
	s := Step{Solver: solver, Workloads: Where(workloads, func(w Workload) bool { return Applies(solver, w) })}
	s.Base, s.Between = Baseline(solver, ran)
	s.Gain = r.SpeedUp(solver, s.Base, s.Workloads...)
	return s
}

// Tree returns the steps of the solvers that were timed on all of some workloads, each under its baseline.
func (r *Results) Tree(workloads ...Workload) (steps []Step) {
	ran := r.SolversWith(results.Time, workloads...)
	var addBelow func(base string, depth int)
	addBelow = func(base string, depth int) {
		for _, solver := range ran {
			if own, _ := Baseline(solver, ran); own == base {
				step := r.Step(solver, ran, workloads...)
				step.Depth = depth
				steps = append(steps, step)
				addBelow(solver, depth+1)
			}
		}
	}
	addBelow("", 0)
	return steps
}
