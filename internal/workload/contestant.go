package workload

import (
	"github.com/bfslab/bfslab/impls"
)

// A Contestant is a solver under the name that its results carry.
type Contestant struct {
	Name    string
	New     func() impls.Solver
	IsUsers bool // and so it is vetted before it is measured
}

// Ladder returns all the lab's solvers.
func Ladder() []Contestant {
	var all []Contestant
	for _, info := range impls.List() {
		all = append(all, fromTable(info.Name))
	}
	return all
}

// Contestants returns the lab's solvers that have the given names.
func Contestants(names []string) ([]Contestant, error) {
	var chosen []Contestant
	for _, name := range names {
		if _, err := impls.New(name); err != nil {
			return nil, err
		}
		chosen = append(chosen, fromTable(name))
	}
	return chosen, nil
}

func fromTable(name string) Contestant {
	return Contestant{Name: name, New: func() impls.Solver {
		solver, _ := impls.New(name) // the name is known
		return solver
	}}
}

// SideBranches are the solvers that only show a price.
var SideBranches = []string{"generic", "dynamic", "chanqueue", "hashset"}
