package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/measure/timing"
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
	var w workloadFlags
	var verdict verdictFlags
	w.register(cmd, []string{all}, []string{"dense"}, "316")
	w.registerBench(cmd)
	verdict.register(cmd)
	revision := cmd.Flags().String("old", "",
		"the git `REV` of the old side; A... is the merge base of A and HEAD (default: HEAD, or with settings the working tree)")
	oldEnv := cmd.Flags().StringArray("old-env", nil, "a setting `K=V` for the old side's build and run; may be repeated")
	newEnv := cmd.Flags().StringArray("new-env", nil, "a setting `K=V` for the new side's build and run; may be repeated")
	out := pathFlag(cmd, "out", "", "also write the samples to old.txt and new.txt in `DIR`")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, setting := range slices.Concat(*oldEnv, *newEnv) {
			if strings.Index(setting, "=") < 1 {
				return fmt.Errorf("the setting %q is not of the form KEY=VALUE", setting)
			}
		}
		if cmd.Flags().Changed("old") && *revision == "" {
			return errors.New("--old: the revision is empty")
		}
		if len(*oldEnv)+len(*newEnv) == 0 {
			*revision = cmp.Or(*revision, "HEAD")
		}
		if err := verdict.check(); err != nil {
			return err
		}
		specs, err := w.specs(a, cmd)
		if err != nil {
			return err
		}
		var paths [2]string
		if *out != "" {
			paths = [2]string{filepath.Join(*out, "old.txt"), filepath.Join(*out, "new.txt")}
			err := cmp.Or(os.MkdirAll(*out, 0o777), a.checkOutput(paths[0], w.inputs...), a.checkOutput(paths[1], w.inputs...))
			if err != nil {
				return err
			}
		}
		return a.withTree(func(tree *build.Tree) error {
			s, err := newSides(cmd.Context(), tree, *revision, [2][]string{*oldEnv, *newEnv})
			if err != nil {
				return err
			}
			versus := &timing.Versus{Threshold: verdict.threshold, Random: rand.New(rand.NewPCG(rand.Uint64(), 0))}
			var outcome *compare.Outcome
			var built [2]settings.Values
			if w.bench != "" {
				outcome, built, err = a.versusBenchmarks(cmd.Context(), versus, s, &w)
			} else {
				outcome, built, err = a.versusSolvers(cmd.Context(), versus, s, w.chosen(), specs)
			}
			if err != nil {
				return saveWrongGrid(err)
			}
			var saving error
			for side, path := range paths {
				saving = cmp.Or(saving, a.saveResults(path, &versus.Files[side], built[side], w.settings(specs)))
			}
			showing := showOutcome(a, outcome, newVersusJSON(outcome, s.names()), s.names(), verdict)
			return cmp.Or(saving, showing)
		})
	}
	return cmd
}

func (a *app) runVersus(ctx context.Context, versus *timing.Versus) (*compare.Outcome, error) {
	bar := a.newProgress("layouts")
	defer bar.Clear()
	versus.Progress = bar.show
	return versus.Run(ctx)
}

func (a *app) versusSolvers(ctx context.Context, versus *timing.Versus, s sides, chosen []string, specs []workload.Spec,
) (outcome *compare.Outcome, built [2]settings.Values, err error) {
	solvers := &timing.SolverTrees{Trees: s}
	if err := s.choose(ctx, chosen); err != nil {
		return nil, built, err
	}
	for _, spec := range specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return nil, built, err
		}
		solvers.Workloads = append(solvers.Workloads, w)
	}
	versus.Link = solvers.Link
	outcome, err = a.runVersus(ctx, versus)
	if err == nil {
		markUnjudged(outcome, [2]*testbin.Suite{})
	}
	return outcome, solvers.Settings, err
}

// layoutEffectToWarnOf is the least fraction by which layout must move a benchmark for a warning.
const layoutEffectToWarnOf = 0.15

func (a *app) versusBenchmarks(ctx context.Context, versus *timing.Versus, s sides, w *workloadFlags,
) (outcome *compare.Outcome, built [2]settings.Values, err error) {
	suites, err := s.suites(ctx, a, w, versus.Layout())
	if err != nil {
		return nil, built, err
	}
	for side, suite := range suites {
		versus.Files[side].Units = suite.Units
		built[side], err = suiteSettings(s[side], suite)
		if err != nil {
			return nil, built, err
		}
	}
	bar := a.newProgress("calibrating")
	benchmarks, err := timing.NewSuites(ctx, s, suites, bar.show)
	bar.Clear()
	if err != nil {
		return nil, built, err
	}
	if count, least, most := benchmarks.Estimate(); count > 0 {
		a.note(fmt.Sprintf("benchmarks to time: %d; that takes about %v, or up to %v if they are noisy",
			count, least.Round(time.Second), most.Round(time.Second)))
	}
	versus.Link = benchmarks.Link
	outcome, err = a.runVersus(ctx, versus)
	if err != nil {
		return nil, built, err
	}
	outcome.Unchanged = benchmarks.Unchanged
	markUnjudged(outcome, suites)
	effects := benchmarks.LayoutEffects()
	for _, name := range slices.Sorted(maps.Keys(effects)) {
		if effects[name] > layoutEffectToWarnOf {
			outcome.Warnings = append(outcome.Warnings, fmt.Sprintf("layout alone moves %s by %.0f%%: the same code is that much slower "+
				"in its slow layouts than in its fast ones; bfslab count --bench --old is not affected", name, 100*effects[name]))
		}
	}
	return outcome, built, nil
}
