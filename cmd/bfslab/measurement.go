package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/spf13/cobra"
)

// A measurement is one run of bench, versus, count or profile.
type measurement struct {
	*app
	workloadFlags
	revision    string                   // of the old side
	env         benchfile.Pair[[]string] // each side's environment variables
	layout      int                      // of the first programs that are built
	source      counts.Source            // of any counts
	canFallBack bool                     // from the hardware counters to the simulator

	target            target
	progress          *progress
	trees             build.Sides
	specs             []workload.Spec                // for solvers
	programs          benchfile.Pair[client.Program] // likewise
	remarks           gate.Remarks                   // on what is not measured
	hasNothingToJudge bool                           // the edit only adds code, or changes none that a benchmark runs
}

// A target is the kind of thing that is measured: solvers, or goBenchmarks.
type target interface {
	// prepare builds each side's programs.
	prepare(context.Context) error
	// time returns the outcome so far, or nil, even with an error.
	time(context.Context, *sampling.Versus) (*gate.Outcome, error)
	// eachToCount passes all that is to be counted to count, in batches.
	eachToCount(ctx context.Context, count func(countBatch) error) error
	// countNotes returns what must be said below the counts.
	countNotes([]counts.Sides) string
}

// A countBatch is some subjects that are counted together.
type countBatch struct {
	workload string // "" for Go benchmarks, which are all one batch
	subjects []counts.Sides
	tables   func(*benchfile.File) string // for the counts of one side
}

// run builds what is to be measured on each side, does the work, and removes all that
// was built. The work must return soon after the command is interrupted.
func (m *measurement) run(cmd *cobra.Command, work func(context.Context) error) (err error) {
	if m.goTest.Pattern != "" {
		m.target = &goBenchmarks{measurement: m}
	} else {
		m.target = solvers{m}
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
		m.progress = m.startProgress(30 * time.Second)
		defer m.progress.stop()
		m.trees, err = build.NewSides(cmd.Context(), build.Options{
			Revision: m.revision, Env: m.env, Solvers: m.solverNames(), Scratch: scratch, Stderr: m.stderr,
		})
		if err != nil {
			return err
		}
		if err := m.target.prepare(cmd.Context()); err != nil {
			return err
		}
		return saveWrongGrid(work(cmd.Context()))
	})
}

// addRemarks completes an outcome with what was found before the measuring. An outcome with no
// rows passes only if there was nothing to judge.
func (m *measurement) addRemarks(o *gate.Outcome, isInterrupted bool) {
	o.Add(m.remarks)
	if isInterrupted {
		o.Refuse("interrupted: the rows are those so far, and their verdicts are not final")
	}
	if len(o.Rows)+len(o.Refusals) == 0 && !m.hasNothingToJudge {
		o.Refuse("no benchmark that could have changed gave a result on both sides")
	}
	if len(o.OnlyNew) > 0 && m.suggestsSameTests() {
		o.Warn("what only the new side has is not judged; if a new benchmark also builds against the old code, --same-tests runs it there")
	}
}

func (m *measurement) suggestsSameTests() bool {
	return m.goTest.Pattern != "" && m.revision != "" && !m.goTest.SameTests
}

// prepareOutput makes the folder of an output file, and checks that the file may be written.
func (m *measurement) prepareOutput(path string, kind fileKind) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("--out needs a folder: %w", err)
	}
	return m.checkOutput(path, kind, m.inputs...)
}

// resultFile returns the kind of file that saveResults writes.
func (m *measurement) resultFile() fileKind {
	return resultFile(m.source != "", m.goTest.Pattern == "")
}

// saveResults writes a tree's results with their settings, unless path is empty. Part of a run never replaces a file.
func (m *measurement) saveResults(path string, tree *build.Tree, file *benchfile.File) error {
	if path == "" {
		return nil
	}
	if file.Incomplete != "" {
		path = m.unusedName(path)
	}
	values := settings.Values{"counts": string(m.source)}
	maps.Copy(values, tree.Settings)
	if m.source == counts.Simulated && values["kernel"] == cpu.Wide.String() { // valgrind hides AVX-512 from a program
		values["kernel"] = cpu.Vector.String()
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
