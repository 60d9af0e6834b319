package runner

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
)

// LabSolvers returns the lab's own.
func LabSolvers() (solvers []Solver) {
	for _, info := range impls.List() {
		newSolver := func() Instance {
			solver, _ := impls.New(info.Name)
			return solver
		}
		solvers = append(solvers, Solver{info.Name, newSolver, []grid.Problem{grid.ProblemFire, grid.ProblemDoors}})
	}
	return solvers
}
