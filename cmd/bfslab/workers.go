package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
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

// withTree gives use the working tree, and then removes all that was built from it.
// use must return soon after the command is interrupted.
func (a *app) withTree(use func(*build.Tree) error) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	return a.finishBeforeExit(func() error {
		scratch, err := os.MkdirTemp("", "bfslab-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		scratch, err = filepath.Abs(scratch)
		if err != nil {
			return err
		}
		return use(&build.Tree{Name: "the working tree", Dir: dir, Commit: settings.CheckedOut(), Scratch: scratch})
	})
}

// openWorker returns the worker for the chosen solvers, and those of specs that
// it has a solver for. In a checkout of the lab, or for a user's package, it is
// built from the working tree. Otherwise it is this program, which needs no Go.
func (a *app) openWorker(ctx context.Context, tree *build.Tree, chosen []string, specs []workload.Spec,
) (program *worker.Program, solved []workload.Spec, err error) {
	if err := tree.Choose(ctx, chosen); err != nil {
		return nil, nil, err
	}
	goTool, _ := exec.LookPath("go")
	if slices.ContainsFunc(chosen, build.IsPackage) || build.Checkout(tree.Dir) != "" && goTool != "" {
		a.note("measuring the working tree in " + tree.Dir)
		program, err = tree.Link(ctx, 0)
	} else {
		a.note("measuring the solvers that this bfslab was built with")
		program, err = ownWorker(ctx, tree.Chosen)
	}
	if err != nil {
		return nil, nil, err
	}
	specs = slices.DeleteFunc(specs, func(spec workload.Spec) bool { return len(program.Solvers(spec.Problem)) == 0 })
	err = program.CheckNames(tree.Chosen)
	if err == nil && len(specs) == 0 {
		err = errors.New("no Solver that was given has the method for that problem")
	}
	return program, specs, err
}

func ownWorker(ctx context.Context, names []string) (*worker.Program, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program := &worker.Program{Name: "the worker", Command: []string{self, asWorker}, Commit: settings.Commit()}
	return program, program.FindSolvers(ctx, names)
}
