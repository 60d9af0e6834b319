package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"

	"github.com/bfslab/bfslab/internal/measure/build"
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

// findSolvers finds each side's worker, and keeps the workloads that they have a solver for. For a
// comparison, a user's package, or in a checkout of the lab, they are built. Otherwise the worker is
// this program, which needs no Go. The new side's settings are complete afterwards.
func (m *measurement) findSolvers(ctx context.Context) (err error) {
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
		m.programs, err = m.trees.Workers(ctx, m.layout)
	}
	if err != nil {
		return err
	}
	tree.Settings["kernel"] = m.programs[newSide].Kernel()
	m.specs = slices.DeleteFunc(m.specs, func(spec workload.Spec) bool {
		return m.programs[oldSide].Solvers(spec.Problem) == nil && m.programs[newSide].Solvers(spec.Problem) == nil
	})
	if len(m.specs) == 0 {
		return errors.New("no Solver that was given has the method for that problem")
	}
	return nil
}

// eachWorkload loads one at a time, and gives use each side's jobs on it.
func (m *measurement) eachWorkload(ctx context.Context, use func(*workload.Workload, [2][]*worker.Job) error) error {
	for _, spec := range m.specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return err
		}
		var jobs [2][]*worker.Job
		for side, program := range m.programs {
			for _, solver := range program.Solvers(w.Problem) {
				jobs[side] = append(jobs[side], &worker.Job{Program: *program, Workload: w, Solver: solver})
			}
		}
		if err := use(w, jobs); err != nil {
			return err
		}
	}
	return nil
}
