package workload

import (
	"slices"
	"strings"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/lists"
)

// InfoOf returns a solver's line in this program's table. It is empty for a solver that is not there, such as a user's.
func InfoOf(solver string) (info impls.Info, ok bool) {
	for _, info := range impls.List() {
		if info.Name == solver {
			return info, true
		}
	}
	return impls.Info{}, false
}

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

// Set gives a solver a parent, unless that would make it its own ancestor.
func (p Parents) Set(solver, parent string) {
	makesCircle := solver == parent || slices.Contains(p.Ancestors(parent), solver)
	if solver != "" && !makesCircle {
		p[solver] = parent
	}
}

// Setting returns the parents of some solvers and of their ancestors as a result
// file has them, each after its parent: "list:,slice:list".
func (p Parents) Setting(solvers []string) string {
	var entries []string
	for _, solver := range solvers {
		line := append([]string{solver}, p.Ancestors(solver)...)
		for _, name := range slices.Backward(line) {
			entries = lists.AppendNew(entries, name+":"+p[name])
		}
	}
	return strings.Join(entries, ",")
}

// ReadSetting takes over the parents in a Setting from a file.
func (p Parents) ReadSetting(setting string) {
	for entry := range strings.SplitSeq(setting, ",") {
		solver, parent, _ := strings.Cut(entry, ":")
		p.Set(solver, parent)
	}
}
