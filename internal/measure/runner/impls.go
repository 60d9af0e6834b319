package runner

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
)

// LabSolvers returns the lab's own.
func LabSolvers() (solvers []Solver) {
	for _, info := range impls.List() {
		solver, _ := LabSolver(info.Name)
		solvers = append(solvers, solver)
	}
	return solvers
}

// LabSolver returns the one that has a name.
func LabSolver(name string) (Solver, error) {
	newSolver := func() Instance {
		solver, _ := impls.New(name)
		return solver
	}
	_, err := impls.New(name)
	return Solver{Name: name, New: newSolver, Problems: []grid.Problem{grid.ProblemFire, grid.ProblemDoors}}, err
}
