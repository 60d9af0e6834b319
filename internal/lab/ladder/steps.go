package ladder

import (
	"slices"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// baseline returns the solver that another is measured against, among those that
// ran: its nearest ancestor, and the rungs in between that did not run. With no
// ancestor it is the first solver, unless that descends from this one. It may be "".
func (r Selection) baseline(solver string, ran []string) (base string, between []string) {
	line := r.Parents.Ancestors(solver)
	for i, ancestor := range line {
		if slices.Contains(ran, ancestor) {
			slices.Reverse(line[:i])
			return ancestor, line[:i]
		}
	}
	isAboveFirst := slices.Contains(r.Parents.Ancestors(ran[0]), solver)
	if solver == ran[0] || isAboveFirst {
		return "", nil
	}
	return ran[0], nil
}

// Applies reports whether a solver's idea is used on a workload. Elsewhere it runs its parent's code.
func Applies(solver string, w Workload) bool {
	traits := impls.TraitsOf(solver)
	for _, problem := range workload.Problems {
		isOtherProblem := traits.Only != "" && traits.Only != problem
		if isOtherProblem && strings.HasSuffix(w.Function, workload.FunctionName(problem)) {
			return false
		}
	}
	isTooLarge := traits.MaxSide > 0 && max(w.Size.Rows, w.Size.Cols) > traits.MaxSide
	return !isTooLarge || !workload.IsGenerated(w.Family) // a file's size is that of its largest grid only
}

// IsOrdinary reports whether a workload counts in means. A stress family does not, nor open, where Fire needs no search.
func IsOrdinary(w Workload) bool {
	isStress := slices.ContainsFunc(gen.Families(), func(f gen.Family) bool { return f.Stress && f.Name == w.Family })
	return !isStress && w.Family != "open"
}

// A Step is a solver against its baseline.
type Step struct {
	Solver, Base string
	Between      []string    // the rungs in between, which did not run
	Selection    Selection   // that the step was taken from
	Applies      bool        // its idea is used on some of their workloads
	Gain         stats.Ratio // on those
	Depth        int         // below the top of a Tree
}

// Idea returns what the gain can be credited to, or "" if the baseline is not the parent that the idea is stated against.
func (s Step) Idea() string {
	for _, info := range s.Selection.Table {
		if info.Name == s.Solver && info.Parent == s.Base {
			return info.Idea
		}
	}
	return ""
}

// Step compares a solver with its baseline among some that ran.
func (r Selection) Step(solver string, ran []string) Step {
	applied := r.Filter(func(w Workload) bool { return Applies(solver, w) })
	s := Step{Solver: solver, Selection: r, Applies: len(applied.Workloads) > 0}
	s.Base, s.Between = r.baseline(solver, ran)
	s.Gain = applied.SpeedUp(solver, s.Base)
	return s
}

// Steps returns a step for each solver that has samples in a unit.
func (r Selection) Steps(unit string) (steps []Step) {
	ran := r.SolversWith(unit)
	for _, solver := range ran {
		steps = append(steps, r.Step(solver, ran))
	}
	return steps
}

// Tree returns the Steps in time, each under its baseline.
func (r Selection) Tree() []Step { return below(r.Steps(benchfile.Time), "", 0) }

func below(steps []Step, base string, depth int) (tree []Step) {
	for _, step := range steps {
		if step.Base == base {
			step.Depth = depth
			tree = append(tree, step)
			tree = append(tree, below(steps, step.Solver, depth+1)...)
		}
	}
	return tree
}
