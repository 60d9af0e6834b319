package main

import (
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

var errNoMethod = errors.New("no Solver that was given has the method for that problem")

// workers returns each side's, and the workloads that they have a solver for. For a comparison,
// a user's package, or in a checkout of the lab, they are built. Otherwise the worker is this
// program, which needs no Go. The new side's settings are complete afterwards.
func (m *measurement) workers(ctx context.Context) (programs [2]*worker.Program, specs []workload.Spec, err error) {
	tree := m.trees[newSide]
	goTool, _ := exec.LookPath("go")
	switch {
	case m.trees[oldSide] != nil:
	case slices.ContainsFunc(m.chosen(), build.IsPackage) || build.Checkout(tree.Dir) != "" && goTool != "":
		m.note("measuring the working tree in " + tree.Dir)
	default:
		m.note("measuring the solvers that this bfslab was built with")
		self, _ := os.Executable() // without it, the settings cannot be read
		tree.Name, tree.Prebuilt = "the worker", []string{self, asWorker}
		tree.Settings, err = settings.Of(self, settings.Commit(), nil)
	}
	if err == nil {
		programs, err = m.trees.Link(ctx, 0)
	}
	if err != nil {
		return programs, nil, err
	}
	tree.Settings["kernel"] = programs[newSide].Kernel()
	for _, spec := range m.specs {
		if programs[oldSide].Solvers(spec.Problem) != nil || programs[newSide].Solvers(spec.Problem) != nil {
			specs = append(specs, spec)
		}
	}
	if specs == nil {
		err = errNoMethod
	}
	return programs, specs, err
}

// eachWorkload loads one at a time, and gives use each side's jobs on it.
func (m *measurement) eachWorkload(ctx context.Context, use func(*workload.Workload, [2][]counts.Job) error) error {
	programs, specs, err := m.workers(ctx)
	if err != nil {
		return err
	}
	for _, spec := range specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return err
		}
		var jobs [2][]counts.Job
		for side, program := range programs {
			for _, solver := range program.Solvers(w.Problem) {
				jobs[side] = append(jobs[side], counts.Job{Program: program, Workload: w, Solver: solver, Scratch: m.trees[newSide].Scratch})
			}
		}
		if err := use(w, jobs); err != nil {
			return err
		}
	}
	return nil
}
