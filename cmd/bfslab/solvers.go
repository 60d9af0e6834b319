package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"

	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/measure/runner/lab"
	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/workload"
)

// asWorker is the one argument with which bfslab is a worker for its own solvers.
const asWorker = "--serve-as-worker"

func serve() {
	r := runner.New(runner.LabSolvers()...)
	r.Kernel, r.Profiler = lab.Kernel(), lab.StartProfile
	r.Serve()
}

// workers returns each side's for the chosen solvers, and drops the workloads that
// have no solver. For a comparison, a user's package, or in a checkout of the lab,
// they are built. Otherwise the worker is this program, which needs no Go.
func (m *measurement) workers(ctx context.Context) (programs [2]*worker.Program, err error) {
	if err := m.trees.Choose(ctx, m.chosen()); err != nil {
		return programs, err
	}
	tree := m.trees[1]
	goTool, _ := exec.LookPath("go")
	switch {
	case m.trees[0] != nil:
		programs, err = m.trees.Link(ctx, 0)
	case slices.ContainsFunc(m.chosen(), build.IsPackage) || build.Checkout(tree.Dir) != "" && goTool != "":
		m.note("measuring the working tree in " + tree.Dir)
		programs, err = m.trees.Link(ctx, 0)
	default:
		m.note("measuring the solvers that this bfslab was built with")
		programs[0] = new(worker.Program)
		programs[1], err = ownWorker(ctx, tree)
	}
	if err != nil {
		return programs, err
	}
	tree.Settings["kernel"] = programs[1].Kernel()
	m.specs = slices.DeleteFunc(m.specs, func(spec workload.Spec) bool {
		return len(programs[0].Solvers(spec.Problem))+len(programs[1].Solvers(spec.Problem)) == 0
	})
	if len(m.specs) == 0 {
		err = errors.New("no Solver that was given has the method for that problem")
	}
	return programs, err
}

// ownWorker returns this program in place of one that is built from tree.
func ownWorker(ctx context.Context, tree *build.Tree) (*worker.Program, error) {
	self, _ := os.Executable() // without it, the worker does not start
	program := &worker.Program{Name: "the worker", Command: []string{self, asWorker}}
	err := program.FindSolvers(ctx, tree.Chosen)
	if err != nil {
		return nil, err
	}
	tree.Settings, err = settings.Of(self, settings.Commit(), nil)
	return program, cmp.Or(err, program.CheckNames(tree.Chosen))
}

// eachWorkload loads one at a time, and gives use each side's jobs on it.
func (m *measurement) eachWorkload(ctx context.Context, use func(*workload.Workload, [2][]counts.Job) error) error {
	programs, err := m.workers(ctx)
	if err != nil {
		return err
	}
	for _, spec := range m.specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return err
		}
		var jobs [2][]counts.Job
		for side, program := range programs {
			for _, solver := range program.Solvers(w.Problem) {
				jobs[side] = append(jobs[side], counts.Job{Program: program, Workload: w, Solver: solver, Scratch: m.trees[1].Scratch})
			}
		}
		if err := use(w, jobs); err != nil {
			return err
		}
	}
	return nil
}
