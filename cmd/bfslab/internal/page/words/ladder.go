package words

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// A Ladder is the solvers that ran on all of some workloads.
type Ladder struct {
	results   *ladder.Results
	workloads []ladder.Workload
	Rungs     []Rung // each under its parent
}

// A Rung is one solver of a Ladder. Its figures are means over the workloads.
type Rung struct {
	Name, Idea string
	Parent     string // the nearest of its forebears that ran, or for an outsider the first solver
	Depth      int
	Gain       stats.Ratio // over Parent
	CellTime   float64     // nanoseconds
	Allocs     float64
}

// NewLadder arranges the results on some workloads.
func NewLadder(r *ladder.Results, workloads []ladder.Workload) *Ladder {
	l := &Ladder{results: r, workloads: workloads}
	ran := slices.DeleteFunc(slices.Clone(r.Impls), func(impl string) bool { return len(r.Across(workloads, impl, ladder.Time)) == 0 })
	parentOf := func(impl string) string {
		parent := ladder.Rung(impl).Parent
		for parent != "" && !slices.Contains(ran, parent) {
			parent = ladder.Rung(parent).Parent
		}
		if ladder.Rung(impl).Idea == "" && impl != ran[0] {
			return ran[0]
		}
		return parent
	}
	var addBelow func(parent string, depth int)
	addBelow = func(parent string, depth int) {
		for _, impl := range ran {
			if parentOf(impl) != parent {
				continue
			}
			rung := Rung{impl, ladder.Rung(impl).Idea, parent, depth, r.SpeedUp(workloads, impl, parent), 1e9 * stats.Median(r.Across(workloads, impl, ladder.CellTime)), 0}
			for _, w := range workloads {
				rung.Allocs += r.Median(w, impl, ladder.Allocs) / float64(len(workloads))
			}
			l.Rungs = append(l.Rungs, rung)
			addBelow(impl, depth+1)
		}
	}
	addBelow("", 0)
	return l
}

// Text returns the ladder as a table of at most 100 columns, if the names are the lab's.
func (l *Ladder) Text() string {
	const line = "%-18s  %-38s  %19s  %7s  %9s\n"
	text := fmt.Sprintf(line, "solver", "idea", "gain over parent", "ns/cell", "allocs/op")
	for _, r := range l.Rungs {
		text += fmt.Sprintf(line, strings.Repeat(" ", r.Depth)+plain.Text(r.Name), r.Idea, Gain(r.Gain), OrDash(r.CellTime, plain.Number), OrDash(r.Allocs, Whole))
	}
	return text
}

// OrDash formats a value that may be missing.
func OrDash(value float64, format func(float64) string) string {
	if math.IsNaN(value) {
		return "-"
	}
	return format(value)
}

// Whole formats a count.
func Whole(n float64) string { return fmt.Sprintf("%.0f", n) }

// queues are the solvers that differ from list in nothing but their queue.
var queues = []string{"list", "slice", "reuse", "ring", "generic", "dynamic", "chanqueue"}

// Findings returns what the ladder shows, in sentences.
func (l *Ladder) Findings() (sentences []string) {
	if len(l.Rungs) < 2 {
		return nil
	}
	if !slices.ContainsFunc(l.Rungs, func(r Rung) bool { return r.Gain.HasInterval() }) {
		return []string{fmt.Sprintf("Nothing can be concluded: that needs at least %d rounds of a solver and its parent.", stats.LeastRounds)}
	}
	sentences = append(sentences, l.fastest("solver", l.Rungs))
	if ofQueues := slices.DeleteFunc(slices.Clone(l.Rungs), func(r Rung) bool { return !slices.Contains(queues, r.Name) }); 1 < len(ofQueues) && len(ofQueues) < len(l.Rungs) {
		sentences = append(sentences, l.fastest("queue", ofQueues))
	}
	var best *Rung
	var idle, lost []string
	for i, r := range l.Rungs {
		switch {
		case !r.Gain.HasInterval():
		case !r.Gain.IsReal():
			idle = append(idle, plain.Text(r.Name))
		case r.Gain.Estimate < 1:
			lost = append(lost, fmt.Sprintf("%s is %s than %s", plain.Text(r.Name), times(r.Gain, ""), plain.Text(r.Parent)))
		case r.Name != "auto" && r.Parent == ladder.Rung(r.Name).Parent && (best == nil || r.Gain.Estimate > best.Gain.Estimate): // auto is many ideas
			best = &l.Rungs[i]
		}
	}
	if best != nil {
		sentences = append(sentences, fmt.Sprintf("The largest step is from %s to %s (%s): %s.%s", best.Parent, best.Name, best.Idea, times(best.Gain, ""), l.cause(best)))
	}
	if len(idle) > 0 {
		sentences = append(sentences, "These ideas made "+Unclear+" here: "+strings.Join(idle, ", ")+".")
	}
	if len(lost) > 0 {
		sentences = append(sentences, "These lost: "+strings.Join(lost, "; ")+".")
	}
	if noise := l.results.NoiseFloor; noise > 0.05 && len(idle) > 0 {
		sentences = append(sentences, fmt.Sprintf("The run was noisy: equal work differed by %.0f%% in a typical round, so a small gain may be hidden.", 100*noise))
	}
	return sentences
}

// fastest names the fastest of some rungs, and those that cannot be told from it.
func (l *Ladder) fastest(kind string, rungs []Rung) string {
	over := func(a, b string) stats.Ratio { return l.results.SpeedUp(l.workloads, a, b) }
	first := rungs[0].Name
	best := slices.MaxFunc(rungs, func(a, b Rung) int { return cmp.Compare(over(a.Name, first).Estimate, over(b.Name, first).Estimate) }).Name
	var level []string
	for _, r := range rungs {
		if r.Name != best && !over(best, r.Name).IsReal() {
			level = append(level, plain.Text(r.Name))
		}
	}
	if len(level) == len(rungs)-1 {
		return fmt.Sprintf("No %s is clearly faster than another.", kind)
	}
	sentence := fmt.Sprintf("The fastest %s is %s", kind, plain.Text(best))
	if gain := over(best, first); best != first && gain.IsReal() {
		sentence += fmt.Sprintf(", %s as fast as %s", times(gain, ""), plain.Text(first))
	}
	if len(level) > 0 {
		sentence += ", with " + Unclear + " from " + strings.Join(level, " or ")
	}
	return sentence + "."
}

// cause says which counts fell from a rung's parent to it, on a workload of the
// same problem that has counts, or else whether its allocations did.
func (l *Ladder) cause(r *Rung) string {
	for _, w := range l.results.Workloads {
		var changes []string
		for _, event := range [][2]string{{"instructions", "instructions"}, {"branch-misses", "mispredicted branches"}, {"L1-misses", "first-level cache misses"}} {
			from, to := l.results.Median(w, r.Parent, event[0]+"/cell"), l.results.Median(w, r.Name, event[0]+"/cell")
			if from > 1.2*to && from-to > 0.05 {
				changes = append(changes, fmt.Sprintf("%s fall from %s to %s", event[1], plain.Figure(from), plain.Figure(to)))
			}
		}
		if len(changes) > 0 && slices.ContainsFunc(l.workloads, func(own ladder.Workload) bool { return own.Benchmark == w.Benchmark && own.Family == w.Family }) {
			return fmt.Sprintf(" For each cell of %s at size %s, %s.", plain.Text(w.Family), w.Size, strings.Join(changes, ", and "))
		}
	}
	if parent := l.Rungs[slices.IndexFunc(l.Rungs, func(p Rung) bool { return p.Name == r.Parent })]; parent.Allocs > 2*r.Allocs {
		return fmt.Sprintf(" Allocations fall from %.0f to %.0f.", parent.Allocs, r.Allocs)
	}
	return " bfslab count shows why."
}
