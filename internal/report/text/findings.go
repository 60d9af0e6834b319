package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lists"
)

// Findings returns what the ladder shows, in sentences.
func Findings(r ladder.Selection) (sentences []string) {
	steps := r.Tree()
	if len(steps) < 2 {
		return nil
	}
	s := sortSteps(steps)
	if slices.ContainsFunc(steps, func(step ladder.Step) bool { return step.Gain.HasInterval() }) {
		sentences = append(sentences, fastest(r, s.rivals))
	} else if len(s.rivals) > 1 {
		sentences = append(sentences, fmt.Sprintf("Nothing can be concluded: that needs at least %d rounds.", stats.MinRounds))
	}
	if len(s.gains) > 0 {
		byGain := func(a, b ladder.Step) int { return cmp.Compare(a.Gain.Estimate, b.Gain.Estimate) }
		sentences = append(sentences, largestStep(slices.MaxFunc(s.gains, byGain)))
	}
	sentences = appendList(sentences, "There is "+Unclear+" here for", s.unclear)
	sentences = appendList(sentences, "These lost", s.lost)
	sentences = appendList(sentences, "The idea "+NotApplicable+" here, so these run their parent's code", s.inapplicable)
	if r.IsNoisy() && len(s.unclear) > 0 {
		sentences = append(sentences, fmt.Sprintf("The run was noisy: equal work differed by %s in a typical round, "+
			"so a small gain may be hidden.", Percent(r.NoiseFloor)))
	}
	return sentences
}

// sortedSteps are a ladder's steps by how they went, each as a sentence lists it.
type sortedSteps struct {
	rivals                      []string      // all the solvers whose idea applies
	gains                       []ladder.Step // that are clear, and due to single ideas
	unclear, lost, inapplicable []string
}

func sortSteps(steps []ladder.Step) (s sortedSteps) {
	for _, step := range steps {
		if !step.Applies {
			s.inapplicable = append(s.inapplicable, step.Solver)
			continue
		}
		s.rivals = append(s.rivals, step.Solver)
		switch {
		case !step.Gain.HasInterval():
		case !step.Gain.Significant():
			s.unclear = append(s.unclear, step.Solver+" against "+step.Base)
		case step.Gain.Estimate < 1:
			s.lost = append(s.lost, fmt.Sprintf("%s is %s than %s", step.Solver, Gain(step.Gain), step.Base))
		case !impls.TraitsOf(step.Solver).IsMix:
			s.gains = append(s.gains, step)
		}
	}
	return s
}

// appendList appends a sentence that lists some items, if there are any.
func appendList(sentences []string, opening string, items []string) []string {
	if len(items) == 0 {
		return sentences
	}
	return append(sentences, opening+": "+strings.Join(items, "; ")+".")
}

// fastest names the fastest of some solvers, and those that cannot be told from it.
func fastest(r ladder.Selection, solvers []string) string {
	first := solvers[0]
	overFirst := func(solver string) stats.Ratio { return r.SpeedUp(solver, first) }
	best := slices.MaxFunc(solvers, func(a, b string) int { return cmp.Compare(overFirst(a).Estimate, overFirst(b).Estimate) })
	tied := lists.Filter(solvers, func(other string) bool { return other != best && !r.SpeedUp(best, other).Significant() })
	if len(tied) == len(solvers)-1 {
		return "No solver is clearly the fastest."
	}
	sentence := "The fastest solver is " + best
	if overFirst(best).Significant() {
		sentence += fmt.Sprintf(", %s than %s", Gain(overFirst(best)), first)
	}
	if len(tied) > 0 {
		sentence += ", with " + Unclear + " from " + strings.Join(tied, " or ")
	}
	return sentence + "."
}

// largestStep credits an idea only between a solver and its own parent.
func largestStep(step ladder.Step) string {
	sentence := fmt.Sprintf("The largest step is from %s to %s", step.Base, step.Solver)
	if step.Idea() != "" {
		sentence += " (" + step.Idea() + ")"
	}
	sentence += ": " + Gain(step.Gain) + ". "
	if len(step.Between) > 0 {
		sentence += fmt.Sprintf("That is no single idea: the rungs in between (%s) did not run. ", strings.Join(step.Between, ", "))
	}
	return sentence + cause(step)
}

// cause says which counts fell in a step, on a workload of the same problem and
// family that has counts, or else whether the allocations did.
func cause(step ladder.Step) string {
	r := step.Selection.Filter(func(w ladder.Workload) bool { return ladder.Applies(step.Solver, w) })
	for _, w := range r.Whole.Workloads {
		isAlike := func(own ladder.Workload) bool { return own.Section() == w.Section() && own.Family == w.Family }
		falls := fallenCounts(r.On(w), step)
		if len(falls) > 0 && slices.ContainsFunc(r.Workloads, isAlike) {
			return fmt.Sprintf("For each cell of %s at size %s, %s.", w.Family, w.Size, strings.Join(falls, ", and "))
		}
	}
	if r.Median(step.Base, benchfile.Allocs) > 2*r.Median(step.Solver, benchfile.Allocs) {
		return fmt.Sprintf("Allocations fall from %s to %s.", Median(r, step.Base, benchfile.Allocs), Median(r, step.Solver, benchfile.Allocs))
	}
	return "bfslab count shows why."
}

// tellingCounts are the counts that can explain a gain.
var tellingCounts = []struct{ unit, words string }{
	{"instructions/cell", "instructions"},
	{"branch-misses/cell", "mispredicted branches"},
	{"L1-misses/cell", "first-level cache misses"},
}

// fallenCounts describes each of those that a step has cut by enough to matter.
func fallenCounts(r ladder.Selection, step ladder.Step) (falls []string) {
	for _, count := range tellingCounts {
		from := r.Median(step.Base, count.unit)
		to := r.Median(step.Solver, count.unit)
		if from > 1.2*to && from-to > 0.05 {
			falls = append(falls, fmt.Sprintf("%s fall from %s to %s", count.words, Number(from), Number(to)))
		}
	}
	return falls
}
