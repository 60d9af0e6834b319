package lab

import (
	"context"
	"os"

	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/worker/extras"
)

// ServeFlag is the one argument with which bfslab is a worker for its own solvers.
const ServeFlag = "--serve-as-worker"

// Serve is the main function of such a worker. mainSource writes the same for a worker that is built.
func Serve() {
	w := worker.New(worker.LabSolvers()...)
	w.Kernel = extras.Kernel()
	w.Profiler = extras.StartProfile
	w.Serve()
}

// thisProgram returns the running bfslab as a worker for some of its solvers, and its settings.
func thisProgram(ctx context.Context, solvers []string, scratch string) (client.Program, settings.Values, error) {
	self, err := os.Executable()
	if err != nil {
		return client.Program{}, nil, err
	}
	values, err := settings.Of(self, settings.Commit(), nil)
	if err != nil {
		return client.Program{}, nil, err
	}
	program := client.Program{Name: "the worker", Command: []string{self, ServeFlag}, Scratch: scratch}
	err = program.FindSolvers(ctx, solvers)
	return program, values, err
}
