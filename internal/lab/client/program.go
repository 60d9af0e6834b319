// Package client starts workers and talks to them. Package worker is the other end.
//
// A [Program] is a worker that can be started, and a [Job] is one of its solvers on one workload.
// Starting gives a [Process], whose Do sends one request over a pipe and waits for the response.
//
// The solver may be a user's, or freshly edited, so nothing that it does may hang the lab or give a
// time that means nothing. Every request has a time limit, which grows with the grids. A crash is reported with
// what the worker printed. And before such a solver is first timed on a workload, it is validated in a
// process of its own (validate.go): it must answer rightly, leave the grids as they are, and not remember answers.
package client

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/lists"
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
	p.handshake = handshake
	p.opTimes = map[string]time.Duration{}
	for _, name := range names {
		if err := p.choose(name); err != nil {
			return err
		}
	}
	return nil
}

// choose adds the solvers that a name stands for, unless they are chosen already.
func (p *Program) choose(name string) error {
	for _, solver := range p.handshake.Solvers {
		isAmongAll := name == All && !solver.FromUser
		if solver.Name != name && !isAmongAll {
			continue
		}
		if len(solver.Problems) == 0 {
			return fmt.Errorf("%s: the Solver of %s has neither Escape(*grid.Fire) (int, bool) nor Treasure(*grid.Doors) bool", p.Name, name)
		}
		if !slices.Contains(p.Chosen(), solver.Name) {
			p.chosen = append(p.chosen, solver)
		}
	}
	return nil
}

// Chosen returns the names of the solvers that FindSolvers has kept.
func (p *Program) Chosen() []string { return namesOf(p.chosen) }

func namesOf(solvers []worker.Solver) (names []string) {
	for _, solver := range solvers {
		names = append(names, solver.Name)
	}
	return names
}

// CheckNames refuses a name that neither p nor another program offers.
func (p *Program) CheckNames(names []string, other Program) error {
	own := namesOf(p.handshake.Solvers)
	known := slices.Concat(own, namesOf(other.handshake.Solvers), []string{All})
	for _, name := range names {
		if !slices.Contains(known, name) {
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
	solvers := lists.Filter(p.chosen, func(s worker.Solver) bool { return slices.Contains(s.Problems, problem) })
	fromUser := func(s worker.Solver) bool { return s.FromUser }
	if slices.ContainsFunc(p.chosen, fromUser) && !slices.ContainsFunc(solvers, fromUser) {
		return nil
	}
	return namesOf(solvers)
}

// Jobs returns a job for each of those solvers.
func (p *Program) Jobs(w *workload.Workload) (jobs []*Job) {
	for _, solver := range p.Solvers(w.Problem) {
		jobs = append(jobs, &Job{Program: *p, Workload: w, Solver: solver})
	}
	return jobs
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

// Parents returns the solvers' parents, as the worker's code has them.
func (p *Program) Parents() workload.Parents {
	parents := workload.LabParents()
	for _, solver := range p.handshake.Solvers {
		parents.Set(solver.Name, solver.Parent)
	}
	return parents
}

// Table returns the solvers' lines in the table, as the worker's code has it.
func (p *Program) Table() (table []impls.Info) {
	for _, solver := range p.handshake.Solvers {
		table = append(table, impls.Info{Name: solver.Name, Parent: solver.Parent, Idea: solver.Idea})
	}
	return table
}
