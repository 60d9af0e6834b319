// Package worker runs the programs in which solvers are measured. Every command
// measures in one: bfslab itself, or one that package build has made.
package worker

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/workload"
)

// All chooses every solver of the lab.
const All = "all"

// A Program is a worker that can be started.
type Program struct {
	Name         string // for messages
	Command, Env []string
	Commit       string
	Users        []string // the names of a user's solvers in it
	// Slowness is how many times longer than usual it may take, if not 0.
	Slowness int
	// Vetted is set for a program whose solvers may have been edited. Several may
	// share it, if they do not start on a new workload at the same time.
	Vetted PassTimes

	solvers map[grid.Problem][]string
	offered []string
	kernel  string
}

// Choose asks the worker for its solvers, and keeps the named ones that it has.
func (p *Program) Choose(ctx context.Context, names []string) error {
	process, offer, err := p.start(ctx)
	if err != nil {
		return err
	}
	defer process.Close()
	p.solvers, p.kernel = map[grid.Problem][]string{}, offer.Kernel
	for _, name := range names {
		for _, solver := range offer.Solvers {
			isChosen := solver.Name == name || name == All && !slices.Contains(p.Users, solver.Name)
			if !isChosen || p.has(solver.Name) {
				continue
			}
			if len(solver.Problems) == 0 {
				return fmt.Errorf("%s: the Solver of %s has neither Escape(*grid.Fire) (int, bool) nor Treasure(*grid.Doors) bool",
					p.Name, name)
			}
			for _, problem := range solver.Problems {
				p.solvers[problem] = append(p.solvers[problem], solver.Name)
			}
		}
	}
	for _, solver := range offer.Solvers {
		p.offered = append(p.offered, solver.Name)
	}
	return nil
}

// CheckNames refuses a name that none of some programs offers.
func CheckNames(names []string, programs ...*Program) error {
	var offered []string
	for _, p := range programs {
		offered = append(offered, p.offered...)
	}
	for _, name := range names {
		if name != All && !slices.Contains(offered, name) {
			return fmt.Errorf("unknown solver %q; the solvers are %s; a package of your own is given as ./DIR",
				name, strings.Join(programs[0].offered, ", "))
		}
	}
	return nil
}

// Solvers returns the chosen solvers that solve a problem. With a user's among
// them, there are none for a problem that no user's solver solves.
func (p *Program) Solvers(problem grid.Problem) []string {
	solvers := p.solvers[problem]
	if len(p.Users) > 0 && !slices.ContainsFunc(p.Users, func(name string) bool { return slices.Contains(solvers, name) }) {
		return nil
	}
	return solvers
}

func (p *Program) has(solver string) bool {
	return slices.Contains(p.solvers[grid.ProblemFire], solver) || slices.Contains(p.solvers[grid.ProblemDoors], solver)
}

// Start runs the worker on w's grids until Close, or until ctx ends.
func (p *Program) Start(ctx context.Context, w *workload.Workload) (*Process, error) {
	if err := p.vet(ctx, w); err != nil {
		return nil, err
	}
	return p.startOn(ctx, w)
}

// Settings describes the program.
func (p *Program) Settings() (settings.Values, error) {
	values, err := settings.Of(p.Command[0], p.Env)
	if err != nil {
		return nil, err
	}
	values["commit"], values["kernel"] = p.Commit, p.kernel
	return values, nil
}
