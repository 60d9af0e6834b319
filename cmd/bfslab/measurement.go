package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/settings"
	"github.com/bfslab/bfslab/internal/workload"
	"github.com/spf13/cobra"
)

// The sides, as indices. The new one is the working tree, and where nothing is compared the only one.
const oldSide, newSide = 0, 1

// A measurement is one run of bench, versus, count or profile.
type measurement struct {
	*app
	workloadFlags
	revision string        // of the old side
	env      [2][]string   // the environment variables of the old side and the new
	layout   int           // of the first programs that are built
	source   counts.Source // of any counts

	trees    build.Sides
	specs    []workload.Spec   // for solvers
	programs [2]worker.Program // likewise
	suites   [2]testbin.Suite  // with --bench
}

// run builds what is to be measured on each side, does the work, and removes all that
// was built. The work must return soon after the command is interrupted.
func (m *measurement) run(cmd *cobra.Command, work func(context.Context) error) (err error) {
	ctx := cmd.Context()
	if !m.isGoBenchmarks() {
		m.specs, err = m.workloads(m.app, cmd)
	}
	if err != nil {
		return err
	}
	return m.finishBeforeExit(func() error {
		scratch, err := os.MkdirTemp("", "bfslab-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		m.trees, err = build.NewSides(ctx, scratch, m.revision, m.env, m.solverNames())
		if err != nil {
			return err
		}
		if m.isGoBenchmarks() {
			err = m.prepareBenchmarks(ctx)
		} else {
			err = m.prepareSolvers(ctx)
		}
		if err != nil {
			return err
		}
		return saveWrongGrid(work(ctx))
	})
}

// eachToCount gives use each side's subjects: the solvers on one workload at a time, or with --bench all the benchmarks.
func (m *measurement) eachToCount(ctx context.Context, use func(*workload.Workload, [2][]*counts.Subject) error) error {
	if m.isGoBenchmarks() {
		subjects, err := counts.BenchmarkSubjects(ctx, testbin.Match(m.suites))
		if err != nil {
			return err
		}
		return use(nil, subjects)
	}
	return m.eachWorkload(ctx, func(w *workload.Workload, jobs [2][]*worker.Job) error {
		var subjects [2][]*counts.Subject
		for side := range jobs {
			for _, job := range jobs[side] {
				subject, err := counts.SolverSubject(ctx, job)
				if err != nil {
					return err
				}
				subjects[side] = append(subjects[side], subject)
			}
		}
		return use(w, subjects)
	})
}

// prepareOutput makes the folder of an output file, and checks that the file may be written.
func (m *measurement) prepareOutput(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return m.checkOutput(path, m.inputs...)
}

// saveResults writes a side's results with their settings, unless path is empty.
func (m *measurement) saveResults(path string, side int, file *results.File) error {
	if path == "" {
		return nil
	}
	values := settings.Values{"counts": string(m.source)}
	maps.Copy(values, m.trees[side].Settings)
	if !m.isGoBenchmarks() {
		values.AddWorkloads(m.programs[side].Kernel(), m.seed, workload.Checksums(m.specs))
	}
	return m.save(path, file.Format(values))
}

// saveWrongGrid saves the grid of a wrong answer in a new file, and adds where to the error.
func saveWrongGrid(failure error) error {
	wrong, ok := errors.AsType[*workload.WrongAnswer](failure)
	if !ok {
		return failure
	}
	format, _ := new(formatFlag).forProblem(wrong.Problem)
	file, err := os.CreateTemp(".", "wrong-answer-*.txt")
	if err != nil {
		file, err = os.CreateTemp("", "wrong-answer-*.txt")
	}
	if err == nil {
		err = errors.Join(gridio.WriteAll(file, format, wrong.Grids[wrong.Index]), file.Close())
		if err == nil {
			return fmt.Errorf("%w; the grid is saved in %s", failure, file.Name())
		}
		os.Remove(file.Name())
	}
	return fmt.Errorf("%w; saving the grid failed: %v", failure, err)
}
