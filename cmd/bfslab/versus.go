package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) versusCommand() *cobra.Command {
	var o versusOptions
	cmd := &cobra.Command{
		Use:   "versus [--bench REGEXP [PACKAGE...] [-- TEST FLAGS...]]",
		Short: "Tell whether an edit or a build setting changed a solver, or any Go benchmark",
		Long: `Time the working tree against a git revision, or one setting against another.

Both sides are linked many times, each with its functions in another random order
(a layout), and take turns. Unclear rows get more layouts.

With --bench each side gets six or more ordinary runs, as go test -bench makes them.
Flags after -- go to the tests; -benchtime sets the length of a run.

Exit status 1: something is slower, or allocates more, beyond the threshold.
Exit status 2: a side failed, a benchmark could not be judged, or a row is undecided
and looks over 25% worse.`,
		Example: `  bfslab versus --impl ring
  bfslab versus --impl list --new-env GOGC=400
  bfslab versus --bench 'Parse|Encode' ./...
  bfslab versus --bench . ./... -- -short -benchtime 200ms
  bfslab versus --bench . --old main... --markdown`,
	}
	o.addFlags(cmd.Flags())
	cmd.Args = o.takeArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := o.check(cmd.Flags()); err != nil {
			return err
		}
		return a.runVersus(cmd.Context(), o)
	}
	return cmd
}

type versusOptions struct {
	measureOptions
	verdict  verdictOptions
	isStrict bool
	out      string
}

func (o *versusOptions) addFlags(flags *pflag.FlagSet) {
	o.workloads.addFlags(flags, []string{all}, []string{"dense"}, "316")
	o.addBenchFlag(flags)
	o.addSameTestsFlag(flags)
	o.verdict.addFlags(flags)
	flags.StringVar(&o.revision, "old", "",
		"the git `REV` of the old side; A... is the merge base of A and HEAD (default: HEAD, or with settings the working tree)")
	flags.StringArrayVar(&o.env.Old, "old-env", nil, "a setting `K=V` for the old side's build and run; may be repeated")
	flags.StringArrayVar(&o.env.New, "new-env", nil, "a setting `K=V` for the new side's build and run; may be repeated")
	flags.BoolVar(&o.isStrict, "strict", false, "exit with status 2 if any row says cannot tell, and may be a regression")
	outputVar(flags, &o.out, "out", "", "also write the samples to old.txt and new.txt in `DIR`; with --bench, the samples of the ordinary runs")
}

func (o versusOptions) check(flags *pflag.FlagSet) error {
	if err := o.verdict.check(); err != nil {
		return err
	}
	for _, setting := range slices.Concat(o.env.Old, o.env.New) {
		if key, _, hasValue := strings.Cut(setting, "="); key == "" || !hasValue {
			return fmt.Errorf("the setting %q is not of the form KEY=VALUE", setting)
		}
	}
	if flags.Changed("old") && o.revision == "" {
		return errors.New("--old: the revision is empty")
	}
	return nil
}

// outPaths returns the files for each side's samples, which are "" without --out.
func (o versusOptions) outPaths() oldnew.Pair[string] {
	if o.out == "" {
		return oldnew.Pair[string]{}
	}
	return oldnew.Pair[string]{Old: filepath.Join(o.out, "old.txt"), New: filepath.Join(o.out, "new.txt")}
}

func (a *app) runVersus(ctx context.Context, o versusOptions) error {
	hasSettings := len(o.env.Old) > 0 || len(o.env.New) > 0
	if o.revision == "" && !hasSettings {
		o.revision = "HEAD"
	}
	o.layout = sampling.RandomLayout()
	return a.withTarget(ctx, o.measureOptions, func(t target, s session) error { return a.timeSides(ctx, o, t, s) })
}

// timeSides times old against new, saves the samples, and prints the verdicts.
// After an interrupt it does so with the rows that it has.
func (a *app) timeSides(ctx context.Context, o versusOptions, t target, s session) error {
	paths := o.outPaths()
	if o.out != "" {
		for _, path := range paths.Both() {
			if err := a.prepareOutput(path, o.resultFile(ofTimes), o.workloads.inputs...); err != nil {
				return err
			}
		}
	}

	versus := sampling.NewVersus(o.verdict.threshold, t.progressOf(s.progress))
	outcome, err := t.time(ctx, versus)
	s.progress.clear()
	isPartial := err != nil && ctx.Err() != nil && outcome != nil && len(outcome.Rows) > 0
	if err != nil && !isPartial {
		return err
	}
	if isPartial {
		for _, file := range versus.Files.Both() {
			file.Incomplete = "before its verdicts"
		}
	}
	completeOutcome(outcome, o.measureOptions, isPartial)
	if doubtful := outcome.Tally().MayBeWorse; o.isStrict && doubtful > 0 {
		outcome.Refuse(fmt.Sprintf("rows that may hide a regression, which --strict does not pass: %d", doubtful))
	}

	oldErr := a.saveResults(paths.Old, versus.Files.Old, t.settings().Old)
	newErr := a.saveResults(paths.New, versus.Files.New, t.settings().New)
	printErr := a.printVersus(outcome, s.sides.Names(), o.verdict)
	verdict := a.conclude(outcome)
	return firstFailure(ctx.Err(), oldErr, newErr, printErr, verdict)
}

func (a *app) printVersus(outcome *gate.Outcome, sides oldnew.Pair[string], o verdictOptions) error {
	if o.json {
		return printJSON(a, newVersusJSON(outcome, sides))
	}
	return a.print(text.Comparison(outcome, sides, o.markdown))
}
