package text

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/profiles"
)

// ProfileAmount writes a value of a profile with its unit.
func ProfileAmount(p *profiles.Profile, value int64) string {
	switch p.Kind {
	case "alloc_space":
		return Amount(float64(value), "B")
	case "cpu":
		return Amount(float64(value)/1e9, "sec")
	}
	return Number(float64(value)) + " " + p.Kind
}

// ProfileShare writes a value of a profile as a percentage of the whole.
func ProfileShare(p *profiles.Profile, value int64) string {
	return Percent(float64(value) / float64(max(p.Root.Total, 1)))
}

// TopFunctions returns the functions of a profile with the most flat cost.
func TopFunctions(p *profiles.Profile) Table {
	table := Table{Headings: []string{"function", "flat", "flat%", "cum%"}}
	for _, f := range p.Top(10) {
		table.Add(f.Name, ProfileAmount(p, f.Flat), ProfileShare(p, f.Flat), ProfileShare(p, f.Cum))
	}
	return table
}

// GarbageCosts says how a CPU profile divides between garbage and the rest, or is "" where garbage costs next to nothing.
func GarbageCosts(p *profiles.Profile) string {
	shares := p.GarbageCosts()
	hasCPUTime := p.Kind == "cpu" && p.Root.Total > 0
	if !hasCPUTime || shares[profiles.TheRest] > 0.98 {
		return ""
	}
	var parts []string
	for _, part := range profiles.GarbageParts {
		parts = append(parts, fmt.Sprintf("%s %.0f%%", strings.ReplaceAll(part, "-", " "), 100*shares[part]))
	}
	return "Of the CPU time on all threads: " + strings.Join(parts, ", ") + "."
}

// Profile returns the head of the profile that is saved at path, and the command that shows more.
func Profile(path string, p *profiles.Profile) string {
	out := fmt.Sprintf("%s: %s in all\n%s", Escape(path), ProfileAmount(p, p.Root.Total), TopFunctions(p).Indented())
	if costs := GarbageCosts(p); costs != "" {
		out += costs + "\n"
	}
	view := "-top -cum"
	if top := p.Top(1); p.Kind == benchfile.Instructions && len(top) > 0 {
		view = "-sample_index=branch-misses -list " + ShellWord(listPattern(top[0].Name))
		out += CountSource(counts.Simulated) + "\n"
	}
	return out + fmt.Sprintf("Next: go tool pprof %s %s\n\n", view, ShellWord(path))
}

// listPattern returns what selects a function for pprof's -list. A generic
// function's name has its type arguments, and an assembly function's name has a suffix for its ABI.
func listPattern(function string) string {
	function = strings.TrimSuffix(strings.ReplaceAll(function, "[...]", ""), ".abi0")
	return regexp.QuoteMeta(function[strings.LastIndex(function, ".")+1:])
}
