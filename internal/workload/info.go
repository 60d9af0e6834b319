package workload

import (
	"github.com/bfslab/bfslab/impls"
)

// A Solver is one under the name that its results carry.
type Solver struct {
	Name    string
	New     func() impls.Solver
	IsUsers bool // and so it is vetted before it is measured
}

// Solvers returns the lab's solvers that have the given names.
func Solvers(names ...string) (solvers []Solver, err error) {
	for _, name := range names {
		if _, err := impls.New(name); err != nil {
			return nil, err
		}
		solvers = append(solvers, Solver{Name: name, New: func() impls.Solver {
			solver, _ := impls.New(name) // the name is known
			return solver
		}})
	}
	return solvers, nil
}

// Info returns a solver's place on the ladder. A user's solver has only a name.
func Info(name string) impls.Info {
	for _, info := range impls.List() {
		if info.Name == name {
			return info
		}
	}
	return impls.Info{Name: name}
}
