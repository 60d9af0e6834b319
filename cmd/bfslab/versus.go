package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
	"github.com/bfslab/bfslab/internal/workload"
	"github.com/spf13/cobra"
)

func (a *app) versus() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "versus [--bench REGEXP [PACKAGE...]]",
		Short: "Tell whether an edit or a build setting changed a solver, or any Go benchmark",
		Long: `Time the working tree against a git revision, or one setting against another.

Both sides are linked many times, each with its functions in another random order
(a layout), and take short turns. Unclear rows get more layouts.

Exit status 1: something is slower, or allocates more, beyond the threshold.
Exit status 2: a side failed, or a row is undecided and looks over 25% worse.`,
		Example: `  bfslab versus --impl ring
  bfslab versus --impl list --new-env GOGC=400
  bfslab versus --bench 'Parse|Encode' ./...
  bfslab versus --bench . --old main... --markdown`,
	}
	m := measurement{app: a, layout: timing.RandomLayout()}
	m.register(cmd, []string{all}, []string{"dense"}, "316")
	m.registerGoBenchFlag(cmd)
	var verdict verdictFlags
	verdict.register(cmd)
	cmd.Flags().StringVar(&m.revision, "old", "",
		"the git `REV` of the old side; A... is the merge base of A and HEAD (default: HEAD, or with settings the working tree)")
	cmd.Flags().StringArrayVar(&m.env[oldSide], "old-env", nil, "a setting `K=V` for the old side's build and run; may be repeated")
	cmd.Flags().StringArrayVar(&m.env[newSide], "new-env", nil, "a setting `K=V` for the new side's build and run; may be repeated")
	out := pathFlag(cmd, "out", "", "also write the samples to old.txt and new.txt in `DIR`")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := verdict.check(); err != nil {
			return err
		}
		if err := m.checkSideFlags(cmd); err != nil {
			return err
		}
		return m.run(cmd, func(ctx context.Context) error { return m.timeSides(ctx, verdict, *out) })
	}
	return cmd
}

// checkSideFlags refuses a bad revision or setting. With neither, the old side is HEAD.
func (m *measurement) checkSideFlags(cmd *cobra.Command) error {
	given := slices.Concat(m.env[:]...)
	for _, setting := range given {
		if strings.Index(setting, "=") < 1 {
			return fmt.Errorf("the setting %q is not of the form KEY=VALUE", setting)
		}
	}
	if cmd.Flags().Changed("old") && m.revision == "" {
		return errors.New("--old: the revision is empty")
	}
	if len(given) == 0 {
		m.revision = cmp.Or(m.revision, "HEAD")
	}
	return nil
}

// timeSides times old against new, saves the samples in the folder out, and prints the verdicts.
func (m *measurement) timeSides(ctx context.Context, verdict verdictFlags, out string) error {
	var paths [2]string
	if out != "" {
		paths = [2]string{filepath.Join(out, "old.txt"), filepath.Join(out, "new.txt")}
		if err := cmp.Or(m.prepareOutput(paths[oldSide]), m.prepareOutput(paths[newSide])); err != nil {
			return err
		}
	}
	timeAll := m.timeSolvers
	if m.isGoBenchmarks() {
		timeAll = m.timeBenchmarks
	}
	versus := &timing.Versus{Threshold: verdict.threshold, Link: m.trees.Link}
	outcome, err := timeAll(ctx, versus)
	if err != nil {
		return err
	}
	m.checkCompared(outcome)
	oldErr := m.saveResults(paths[oldSide], oldSide, &versus.Files[oldSide])
	newErr := m.saveResults(paths[newSide], newSide, &versus.Files[newSide])
	if verdict.json {
		err = printJSON(m.app, newVersusJSON(outcome, m.trees.Names()))
	} else {
		err = m.print(text.Comparison(outcome, m.trees.Names(), verdict.markdown))
	}
	return firstFailure(oldErr, newErr, m.warnAndExitStatus(outcome, err))
}

func (m *measurement) timeSolvers(ctx context.Context, versus *timing.Versus) (*compare.Outcome, error) {
	var matched [][2]*worker.Job
	err := m.eachWorkload(ctx, func(_ *workload.Workload, jobs [2][]*worker.Job) error {
		identify := func(job *worker.Job) (name, pkg string) { return job.Solver, "" }
		matched = append(matched, results.Match(jobs[oldSide], jobs[newSide], identify)...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	both, only := splitUnmatched(matched)
	var pairs []timing.Pair
	for _, sides := range both {
		pairs = append(pairs, timing.SolverPair(sides))
	}
	return m.timePairs(ctx, versus, pairs, only)
}

func (m *measurement) timeBenchmarks(ctx context.Context, versus *timing.Versus) (*compare.Outcome, error) {
	versus.Files[oldSide].Units, versus.Files[newSide].Units = m.suites[oldSide].Units, m.suites[newSide].Units
	both, only := splitUnmatched(testbin.Match(m.suites))
	bar := m.newProgress("calibrating")
	timed, err := timing.NewBenchmarkPairs(ctx, m.trees, both, bar.show)
	bar.Clear()
	if err != nil {
		return nil, err
	}
	if len(timed.Pairs) > 0 {
		least, most := timed.Estimate()
		m.note(fmt.Sprintf("benchmarks to time: %d; that takes about %v, or up to %v if they are noisy",
			len(timed.Pairs), least.Round(time.Second), most.Round(time.Second)))
	}
	outcome, err := m.timePairs(ctx, versus, timed.Pairs, only)
	if err != nil {
		return nil, err
	}
	outcome.Unchanged, outcome.Warnings = timed.Unchanged, append(outcome.Warnings, timed.LayoutWarnings()...)
	return outcome, nil
}

// timePairs returns their outcome, which also lists what only one side has.
func (m *measurement) timePairs(ctx context.Context, versus *timing.Versus, pairs []timing.Pair, only [2][]string) (*compare.Outcome, error) {
	bar := m.newProgress("layouts")
	defer bar.Clear()
	outcome, err := versus.Run(ctx, pairs, bar.show)
	if err == nil {
		outcome.OnlyOld, outcome.OnlyNew = append(outcome.OnlyOld, only[oldSide]...), append(outcome.OnlyNew, only[newSide]...)
	}
	return outcome, err
}

// splitUnmatched returns those of some matches that have both sides, and by side the names of the others.
func splitUnmatched[B fmt.Stringer](matched [][2]*B) (both [][2]*B, only [2][]string) {
	for _, sides := range matched {
		side := slices.Index(sides[:], nil)
		if side < 0 {
			both = append(both, sides)
		} else {
			only[1-side] = append(only[1-side], (*sides[1-side]).String())
		}
	}
	return both, only
}
