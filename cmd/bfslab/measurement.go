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
	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/workload"
	"github.com/spf13/cobra"
)

// The sides, as indices. The new one is the working tree, and where nothing is compared the only one.
const oldSide, newSide = 0, 1

// A measurement is one run of bench, versus, count or profile.
type measurement struct {
	*app
	workloadFlags
	revision string      // of the old side
	env      [2][]string // the settings of the old side and the new

	specs  []workload.Spec
	trees  build.Sides
	suites [2]testbin.Suite // with --bench
}

// run finds the workloads and the trees, does the work, and removes all that was
// built. The work must return soon after the command is interrupted.
func (m *measurement) run(cmd *cobra.Command, work func(context.Context) error) (err error) {
	m.specs, err = m.workloads(m.app, cmd)
	if err != nil {
		return err
	}
	return m.finishBeforeExit(func() error {
		scratch, err := os.MkdirTemp("", "bfslab-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		m.trees, err = build.NewSides(cmd.Context(), scratch, m.revision, m.env, m.chosen())
		if err != nil {
			return err
		}
		return saveWrongGrid(work(cmd.Context()))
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
	values := settings.Values{}
	maps.Copy(values, m.trees[side].Settings)
	if m.pattern == "" {
		values["seed"], values["inputs"] = fmt.Sprint(m.seed), workload.Checksums(m.specs)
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
