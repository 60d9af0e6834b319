package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
)

// Findings returns what the ladder shows, in sentences.
func Findings(r ladder.Selection) (sentences []string) {
	steps := r.Tree()
	if len(steps) < 2 {
		return nil
	}
	var best *ladder.Step
	var rivals, unclear, lost, inapplicable []string
	for i, step := range steps {
		switch {
		case !step.Applies:
			inapplicable = append(inapplicable, step.Solver)
			continue
		case !step.Gain.HasInterval():
		case !step.Gain.Significant():
			unclear = append(unclear, step.Solver+" against "+step.Base)
		case step.Gain.Estimate < 1:
			lost = append(lost, fmt.Sprintf("%s is %s than %s", step.Solver, Gain(step.Gain), step.Base))
		case step.Solver != "auto" && (best == nil || step.Gain.Estimate > best.Gain.Estimate): // auto is many ideas
			best = &steps[i]
		}
		rivals = append(rivals, step.Solver)
	}
	if slices.ContainsFunc(steps, func(s ladder.Step) bool { return s.Gain.HasInterval() }) {
		sentences = append(sentences, fastest(r, rivals))
	} else if len(rivals) > 1 {
		sentences = append(sentences, fmt.Sprintf("Nothing can be concluded: that needs at least %d rounds.", stats.MinRounds))
	}
	if best != nil {
		sentences = append(sentences, largestStep(*best))
	}
	list := func(opening string, items []string) {
		if len(items) > 0 {
			sentences = append(sentences, opening+": "+strings.Join(items, "; ")+".")
		}
	}
	list("There is "+Unclear+" here for", unclear)
	list("These lost", lost)
	list("The idea "+NotApplicable+" here, so these run their parent's code", inapplicable)
	if r.IsNoisy() && len(unclear) > 0 {
		sentences = append(sentences, fmt.Sprintf("The run was noisy: equal work differed by %s in a typical round, "+
			"so a small gain may be hidden.", Percent(r.NoiseFloor)))
	}
	return sentences
}

// fastest names the fastest of some solvers, and those that cannot be told from it.
func fastest(r ladder.Selection, solvers []string) string {
	first := solvers[0]
	overFirst := func(solver string) stats.Ratio { return r.SpeedUp(solver, first) }
	best := slices.MaxFunc(solvers, func(a, b string) int { return cmp.Compare(overFirst(a).Estimate, overFirst(b).Estimate) })
	tied := slices.DeleteFunc(slices.Clone(solvers), func(other string) bool { return other == best || r.SpeedUp(best, other).Significant() })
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
	events := [][2]string{{"instructions", "instructions"}, {"branch-misses", "mispredicted branches"},
		{"L1-misses", "first-level cache misses"}}
	r := step.Selection.Filter(func(w ladder.Workload) bool { return ladder.Applies(step.Solver, w) })
	for _, w := range r.Whole.Workloads {
		var changes []string
		for _, event := range events {
			from, to := r.On(w).Median(step.Base, event[0]+"/cell"), r.On(w).Median(step.Solver, event[0]+"/cell")
			if from > 1.2*to && from-to > 0.05 {
				changes = append(changes, fmt.Sprintf("%s fall from %s to %s", event[1], Number(from), Number(to)))
			}
		}
		isAlike := func(own ladder.Workload) bool { return own.Section() == w.Section() && own.Family == w.Family }
		if len(changes) > 0 && slices.ContainsFunc(r.Workloads, isAlike) {
			return fmt.Sprintf("For each cell of %s at size %s, %s.", w.Family, w.Size, strings.Join(changes, ", and "))
		}
	}
	if r.Median(step.Base, benchfile.Allocs) > 2*r.Median(step.Solver, benchfile.Allocs) {
		return fmt.Sprintf("Allocations fall from %s to %s.", Median(r, step.Base, benchfile.Allocs), Median(r, step.Solver, benchfile.Allocs))
	}
	return "bfslab count shows why."
}
