package worker

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/bfslab/bfslab/grid"
	paired "github.com/bfslab/bfslab/internal/measure/timing"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// A Venue seats each solver in a process of its own.
type Venue struct {
	Program   Program
	solvers   map[grid.Problem][]string
	outsiders []string
}

// Solvers returns those of the chosen solvers that the worker has for a problem.
func (v Venue) Solvers(problem grid.Problem) []string { return v.solvers[problem] }

// Seat starts a process, and hands it w's grids.
func (v Venue) Seat(ctx context.Context, w *measure.Workload) (paired.Seat, error) {
	if err := v.Vet(ctx, w); err != nil {
		return nil, err
	}
	process, err := v.Program.Start(ctx)
	if err != nil {
		return nil, err
	}
	return process, process.Load(w)
}

// Open asks a worker for its solvers, and keeps the chosen ones. All stands for
// every one of the lab's.
func (p Program) Open(ctx context.Context, chosen []string, outsiders ...string) (Venue, error) {
	process, err := p.Start(ctx)
	if err != nil {
		return Venue{}, err
	}
	defer process.Close()
	v := Venue{p, map[grid.Problem][]string{}, outsiders}
	for problem, offered := range process.Solvers {
		for _, choice := range chosen {
			for _, name := range offered {
				if (name == choice || choice == All && !slices.Contains(outsiders, name)) && !slices.Contains(v.solvers[problem], name) {
					v.solvers[problem] = append(v.solvers[problem], name)
				}
			}
		}
	}
	for _, name := range outsiders {
		if !v.Has(name) {
			return v, fmt.Errorf("%s: the Solver of %s has neither Escape(*grid.Fire) (int, bool) nor Treasure(*grid.Doors) bool", p.Name, name)
		}
	}
	return v, nil
}

// All chooses every solver of the lab.
const All = "all"

// Has reports whether a solver is there for either problem.
func (v Venue) Has(solver string) bool {
	return slices.Contains(v.solvers[grid.ProblemFire], solver) || slices.Contains(v.solvers[grid.ProblemDoors], solver)
}

// Suits reports whether a problem is worth running: with packages of a user's,
// only one that one of them solves is.
func (v Venue) Suits(problem grid.Problem) bool {
	return len(v.outsiders) == 0 || slices.ContainsFunc(v.outsiders, func(name string) bool { return slices.Contains(v.solvers[problem], name) })
}

// Choose says which solvers the venues that s links will have: the lab's by
// name, and a user's packages by folder.
func (s *Source) Choose(ctx context.Context, impls []string) (err error) {
	s.chosen, s.passes = slices.Clone(impls), &passTimes{times: map[string]time.Duration{}}
	for i, impl := range impls {
		if IsPackage(impl) && err == nil {
			s.chosen[i], err = s.add(ctx, impl)
		}
	}
	return err
}

// Open builds the worker in a layout, and opens it.
func (s *Source) Open(ctx context.Context, layout int) (Venue, error) {
	program, err := s.build(ctx, layout)
	if err != nil {
		return Venue{}, err
	}
	var names []string
	for _, o := range s.outsiders {
		names = append(names, o.name)
	}
	return program.Open(ctx, s.chosen, names...)
}
