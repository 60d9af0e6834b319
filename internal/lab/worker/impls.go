package worker

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
)

// LabSolvers returns the solvers in the lab's table, with their parents and ideas.
func LabSolvers() (solvers []Solver) {
	for _, info := range impls.List() {
		solver, _ := LabSolver(info.Name)
		solver.Parent = info.Parent
		solver.Idea = info.Idea
		solvers = append(solvers, solver)
	}
	return solvers
}

// LabSolver returns the lab's solver that has a name.
func LabSolver(name string) (Solver, error) {
	newSolver := func() Instance {
		solver, _ := impls.New(name)
		return solver
	}
	_, err := impls.New(name)
	return Solver{Name: name, New: newSolver, Problems: []grid.Problem{grid.ProblemFire, grid.ProblemDoors}}, err
}
