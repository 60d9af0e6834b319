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

// A Situation is a row of the lab's advice. Its words are Markdown, with no marks but backquotes.
type Situation struct {
	Name, Use, Why string
	Command        string // that measures its figure
	// Figure returns the measurement that bears the advice out, or not, if some results have enough rounds of it.
	Figure func(ladder.Selection) (Figure, bool)
}

// A Figure is a measurement in words, and the factor by which it favours the advice.
type Figure struct {
	Text      string
	Advantage float64
}

// Situations are the advice: which solver is best depends on where it runs.
var Situations = []Situation{
	{
		Name: "One search, once", Use: "A slice for the queue: `slice`",
		Why:     "It is the simplest, and `container/list` allocates twice for each cell",
		Command: "scripts/bench.sh", Figure: gainIn(longSearch, "slice", "list"),
	},
	{
		Name: "Long searches, again and again", Use: "Kept buffers and a padded grid: `singlepass`",
		Why:     "The work for each cell dominates, and of the five it runs the fewest instructions",
		Command: "scripts/bench.sh", Figure: gainIn(longSearch, "singlepass", "slice"),
	},
	{
		Name: "Short searches on a large grid", Use: "Up to about 1000×1000, `singlepass`. Above that, a visited set that is rarely cleared: `stamps`",
		Why:     "`singlepass` copies the whole grid for each search, and `stamps` clears its set only once in 255 searches",
		Command: "scripts/bench.sh service", Figure: stampsAgainstCopy,
	},
	{
		Name: "A server", Use: "A solver that keeps its buffers, from a `sync.Pool` or one for each goroutine",
		Why:     "Garbage can double the heap, and collecting it stalls requests",
		Command: "scripts/bench.sh service", Figure: poolAgainstNew,
	},
	{
		Name: "Little memory", Use: "A bit for each visited cell: `bitset`",
		Why:     "Its visited set is an eighth of the size",
		Command: "scripts/bench.sh", Figure: bitsAgainstBytes,
	},
	{
		Name: "More cores", Use: "One search on each core, and not `forkjoin`",
		Why:     "`forkjoin` shares one search between cores, but each share is too small to repay waking a core. More than two cores were not measured",
		Command: "bfslab bench --family dense --impl ring,forkjoin", Figure: splitAgainstWhole,
	},
}

// Plain returns some of a Situation's words without their Markdown.
func Plain(markdown string) string { return strings.ReplaceAll(markdown, "`", "") }

func longSearch(w ladder.Workload) bool {
	return w.Family == "dense" && w.Function == "Fire" && !w.Cold
}

func shortSearch(w ladder.Workload) bool { return w.Family == "dense-exit" && w.Live == "" && !w.Cold }

// largestWith selects the largest wanted workload on which some solvers all have enough rounds in a unit.
// The side 4000 of the classic run is left out: it has fewer rounds, and the headline figures are not of it.
func largestWith(r ladder.Selection, wanted func(ladder.Workload) bool, unit string, solvers ...string) (ladder.Selection, bool) {
	const maxCells = 3000 * 3000
	usable := r.Filter(func(w ladder.Workload) bool {
		lacksRounds := func(solver string) bool { return len(r.On(w).Samples(solver, unit)) < stats.MinRounds }
		return wanted(w) && w.Size.Cells() <= maxCells && !slices.ContainsFunc(solvers, lacksRounds)
	})
	if len(usable.Workloads) == 0 {
		return usable, false
	}
	bySize := func(a, b ladder.Workload) int { return cmp.Compare(a.Size.Cells(), b.Size.Cells()) }
	return r.On(slices.MaxFunc(usable.Workloads, bySize)), true
}

func gainIn(wanted func(ladder.Workload) bool, solver, base string) func(ladder.Selection) (Figure, bool) {
	return func(all ladder.Selection) (Figure, bool) {
		r, ok := largestWith(all, wanted, benchfile.Time, solver, base)
		if !ok {
			return Figure{}, false
		}
		gain := r.SpeedUpOfMedians(solver, base)
		words := fmt.Sprintf("%s than `%s`", Gain(gain), base)
		if !gain.Significant() {
			words = fmt.Sprintf("%s from `%s`", Unclear, base)
		}
		return Figure{words + " at " + Sides(r.Workloads[0]), gain.Estimate}, true
	}
}

func stampsAgainstCopy(r ladder.Selection) (Figure, bool) {
	figure, ok := gainIn(shortSearch, "stamps", "singlepass")(r)
	return Figure{"`stamps`: " + figure.Text, figure.Advantage}, ok
}

func splitAgainstWhole(r ladder.Selection) (Figure, bool) {
	figure, ok := gainIn(longSearch, "forkjoin", "ring")(r)
	return Figure{"`forkjoin`: " + figure.Text, 1 / figure.Advantage}, ok
}

func bitsAgainstBytes(all ladder.Selection) (Figure, bool) {
	r, ok := largestWith(all, longSearch, benchfile.Retained, "bitset", "ring")
	if !ok {
		return Figure{}, false
	}
	words := fmt.Sprintf("Keeps %s against `ring`'s %s at %s",
		Median(r, "bitset", benchfile.Retained), Median(r, "ring", benchfile.Retained), Sides(r.Workloads[0]))
	return Figure{words, r.Median("ring", benchfile.Retained) / r.Median("bitset", benchfile.Retained)}, true
}

func poolAgainstNew(all ladder.Selection) (Figure, bool) {
	const solver = "stamps"
	ownedBy := func(owner string) (ladder.Selection, bool) {
		return largestWith(all, func(w ladder.Workload) bool { return w.Owner == owner }, benchfile.P99, solver)
	}
	pooled, hasPooled := ownedBy("pool")
	new, hasNew := ownedBy("search")
	if !hasPooled || !hasNew {
		return Figure{}, false
	}
	words := fmt.Sprintf("A p99 of %s from a pool, against %s with a new `%s` for each search",
		Median(pooled, solver, benchfile.P99), Median(new, solver, benchfile.P99), solver)
	return Figure{words, new.Median(solver, benchfile.P99) / pooled.Median(solver, benchfile.P99)}, true
}
