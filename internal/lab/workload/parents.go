package workload

import (
	"slices"
	"strings"

	"github.com/bfslab/bfslab/impls"
)

// Parents has the parent of each solver, or "" for a solver that has none.
type Parents map[string]string

// LabParents returns the parents in this program's table of solvers.
func LabParents() Parents {
	parents := Parents{}
	for _, info := range impls.List() {
		parents[info.Name] = info.Parent
	}
	return parents
}

// Ancestors returns a solver's parent, then its grandparent, and so on.
func (p Parents) Ancestors(solver string) (line []string) {
	for parent := p[solver]; parent != ""; parent = p[parent] {
		line = append(line, parent)
	}
	return line
}

// Setting returns the parents of some solvers and of their ancestors, as in "list:,slice:list", each after its parent.
func (p Parents) Setting(solvers []string) string {
	var entries []string
	for _, solver := range solvers {
		for _, name := range slices.Backward(slices.Insert(p.Ancestors(solver), 0, solver)) {
			if entry := name + ":" + p[name]; !slices.Contains(entries, entry) {
				entries = append(entries, entry)
			}
		}
	}
	return strings.Join(entries, ",")
}

// Apply takes over the parents in a Setting, except any that would make a solver its own ancestor.
func (p Parents) Apply(setting string) {
	for entry := range strings.SplitSeq(setting, ",") {
		solver, parent, _ := strings.Cut(entry, ":")
		if solver != "" && solver != parent && !slices.Contains(p.Ancestors(parent), solver) {
			p[solver] = parent
		}
	}
}
