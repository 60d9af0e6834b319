// Package client runs the programs in which solvers are measured: bfslab
// itself, or a worker that package build has made.
package client

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// All chooses every solver of the lab.
const All = "all"

// A Program is a worker that can be started.
type Program struct {
	Name         string // for messages
	Command, Env []string
	Scratch      string // a folder for the files that it writes
	// TimeoutFactor is how many times longer than usual it may take, if not 0.
	TimeoutFactor int
	// NeedsValidation is set for a program whose solvers may have been edited.
	NeedsValidation bool

	handshake worker.Handshake
	chosen    []worker.Solver
	opTimes   map[string]time.Duration // of each validated benchmark, by name; copies share it
}

// FindSolvers asks the worker for its solvers, and keeps the solvers that are both offered and named.
func (p *Program) FindSolvers(ctx context.Context, names []string) error {
	process, handshake, err := p.start(ctx)
	if err != nil {
		return err
	}
	process.Close()
	p.handshake, p.opTimes = handshake, map[string]time.Duration{}
	for _, name := range names {
		for _, solver := range handshake.Solvers {
			isNamed := solver.Name == name || name == All && !solver.FromUser
			if isNamed && len(solver.Problems) == 0 {
				return fmt.Errorf("%s: the Solver of %s has neither Escape(*grid.Fire) (int, bool) nor Treasure(*grid.Doors) bool",
					p.Name, name)
			}
			if isNamed && !slices.Contains(namesOf(p.chosen), solver.Name) {
				p.chosen = append(p.chosen, solver)
			}
		}
	}
	return nil
}

func namesOf(solvers []worker.Solver) (names []string) {
	for _, solver := range solvers {
		names = append(names, solver.Name)
	}
	return names
}

// CheckNames refuses a name that neither p nor another program offers.
func (p *Program) CheckNames(names []string, other Program) error {
	own := namesOf(p.handshake.Solvers)
	for _, name := range names {
		if !slices.Contains(slices.Concat(own, namesOf(other.handshake.Solvers), []string{All}), name) {
			return fmt.Errorf("unknown solver %q; the solvers are %s; a package of your own is given as ./DIR", name, strings.Join(own, ", "))
		}
	}
	return nil
}

// A Job is one solver of a Program on one workload.
type Job struct {
	Program
	Workload *workload.Workload
	Solver   string
}

func (j Job) String() string { return j.Workload.BenchmarkName(j.Solver) }

// Solvers returns the chosen solvers that solve a problem. With a user's among
// them, there are none for a problem that no user's solver solves.
func (p *Program) Solvers(problem grid.Problem) []string {
	solvers := slices.DeleteFunc(slices.Clone(p.chosen), func(s worker.Solver) bool { return !slices.Contains(s.Problems, problem) })
	fromUser := func(s worker.Solver) bool { return s.FromUser }
	if slices.ContainsFunc(p.chosen, fromUser) && !slices.ContainsFunc(solvers, fromUser) {
		return nil
	}
	return namesOf(solvers)
}

// Start runs the worker on w's grids until Close, or until ctx ends. Solvers that may have
// been edited are first validated, each in a process of its own.
func (p *Program) Start(ctx context.Context, w *workload.Workload) (*Process, error) {
	if err := p.validate(ctx, w); err != nil {
		return nil, err
	}
	return p.startOn(ctx, w)
}

// Kernel names the worker's vector code, if it knows that.
func (p *Program) Kernel() string { return p.handshake.Kernel }

// Parents returns the setting that has the parents of the chosen solvers, as the worker's code has them.
func (p *Program) Parents() string {
	parents := workload.LabParents()
	for _, solver := range p.handshake.Solvers {
		parents.Apply(solver.Name + ":" + solver.Parent)
	}
	return parents.Setting(namesOf(p.chosen))
}
