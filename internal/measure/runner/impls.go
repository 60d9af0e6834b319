package runner

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
)

// LabSolvers returns the lab's own.
func LabSolvers() (solvers []Solver) {
	for _, info := range impls.List() {
		solvers = append(solvers, LabSolver(info.Name))
	}
	return solvers
}

// LabSolver returns the one that has a name, which impls.New must know.
func LabSolver(name string) Solver {
	newSolver := func() Instance {
		solver, _ := impls.New(name)
		return solver
	}
	return Solver{Name: name, New: newSolver, Problems: []grid.Problem{grid.ProblemFire, grid.ProblemDoors}}
}
