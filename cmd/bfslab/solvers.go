package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"

	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/measure/runner/lab"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results/settings"
	"github.com/bfslab/bfslab/internal/workload"
)

// asWorker is the one argument with which bfslab is a worker for its own solvers.
const asWorker = "--serve-as-worker"

func serve() {
	r := runner.New(runner.LabSolvers()...)
	r.Kernel, r.Profiler = lab.Kernel(), lab.StartProfile
	r.Serve()
}

// prepareWorkers builds each side's worker: for a comparison, a user's package, or in a
// checkout of the lab. Otherwise the worker is this program, which needs no Go.
func (m *measurement) prepareWorkers(ctx context.Context) (err error) {
	tree, isComparison := m.trees[newSide], m.trees[oldSide] != nil
	goTool, _ := exec.LookPath("go")
	buildsWorker := slices.ContainsFunc(m.solverNames(), build.IsPackage) || build.Checkout(tree.Dir) != "" && goTool != ""
	if !isComparison && !buildsWorker {
		m.note("measuring the solvers that this bfslab was built with")
		self, _ := os.Executable() // without it, the settings cannot be read
		m.programs[newSide] = worker.Program{Name: "the worker", Command: []string{self, asWorker}, Scratch: tree.Scratch}
		tree.Settings, err = settings.Of(self, settings.Commit(), nil)
		return cmp.Or(err, m.programs[newSide].FindSolvers(ctx, tree.Solvers))
	}
	if !isComparison {
		m.note("measuring the working tree in " + tree.Dir)
	}
	m.programs, err = m.trees.Workers(ctx, m.layout)
	return err
}

// prepareSolvers starts with the workers. It refuses a name that no worker offers, and keeps the workloads that some solver can solve.
func (m *measurement) prepareSolvers(ctx context.Context) error {
	if err := m.prepareWorkers(ctx); err != nil {
		return err
	}
	if err := m.programs[newSide].CheckNames(m.trees[newSide].Solvers, m.programs[oldSide]); err != nil {
		return err
	}
	m.specs = slices.DeleteFunc(m.specs, func(spec workload.Spec) bool {
		return m.programs[oldSide].Solvers(spec.Problem) == nil && m.programs[newSide].Solvers(spec.Problem) == nil
	})
	if len(m.specs) == 0 {
		return errors.New("no Solver that was given has the method for that problem")
	}
	return nil
}

// eachWorkload loads one workload at a time, and gives use each side's jobs on it.
func (m *measurement) eachWorkload(ctx context.Context, use func(*workload.Workload, [2][]*worker.Job) error) error {
	for _, spec := range m.specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return err
		}
		var jobs [2][]*worker.Job
		for side, program := range m.programs {
			for _, solver := range program.Solvers(w.Problem) {
				jobs[side] = append(jobs[side], &worker.Job{Program: program, Workload: w, Solver: solver})
			}
		}
		if err := use(w, jobs); err != nil {
			return err
		}
	}
	return nil
}
