package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
)

func (a *app) versus() *cobra.Command {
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
	m := measurement{app: a, layout: sampling.RandomLayout()}
	m.register(cmd, []string{all}, []string{"dense"}, "316")
	m.registerGoBenchFlag(cmd)
	m.registerSameTestsFlag(cmd)
	var verdict verdictFlags
	verdict.register(cmd)
	cmd.Flags().StringVar(&m.revision, "old", "",
		"the git `REV` of the old side; A... is the merge base of A and HEAD (default: HEAD, or with settings the working tree)")
	cmd.Flags().StringArrayVar(&m.env.Old, "old-env", nil, "a setting `K=V` for the old side's build and run; may be repeated")
	cmd.Flags().StringArrayVar(&m.env.New, "new-env", nil, "a setting `K=V` for the new side's build and run; may be repeated")
	isStrict := cmd.Flags().Bool("strict", false, "exit with status 2 if any row says cannot tell, and may be a regression")
	out := outputFlag(cmd, "out", "", "also write the samples to old.txt and new.txt in `DIR`; with --bench, the samples of the ordinary runs")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := verdict.check(); err != nil {
			return err
		}
		if err := m.checkSideFlags(cmd); err != nil {
			return err
		}
		return m.run(cmd, func(ctx context.Context) error { return m.timeSides(ctx, verdict, *isStrict, *out) })
	}
	return cmd
}

// checkSideFlags refuses a bad revision or setting. With neither, the old side is HEAD.
func (m *measurement) checkSideFlags(cmd *cobra.Command) error {
	given := slices.Concat(m.env.Old, m.env.New)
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
func (m *measurement) timeSides(ctx context.Context, verdict verdictFlags, isStrict bool, out string) error {
	var paths benchfile.Pair[string]
	if out != "" {
		paths.Old, paths.New = filepath.Join(out, "old.txt"), filepath.Join(out, "new.txt")
		if err := cmp.Or(m.prepareOutput(paths.Old, m.resultFile()), m.prepareOutput(paths.New, m.resultFile())); err != nil {
			return err
		}
	}
	versus := sampling.NewVersus(verdict.threshold, m.progress.showVersus)
	outcome, err := m.target.time(ctx, versus)
	m.progress.clear()
	if err != nil {
		if ctx.Err() == nil || outcome == nil || len(outcome.Rows) == 0 {
			return err
		}
		versus.Files.Old.Incomplete, versus.Files.New.Incomplete = "before its verdicts", "before its verdicts"
	}
	m.addRemarks(outcome, err != nil)
	if doubtful := outcome.Tally().MayBeWorse; isStrict && doubtful > 0 {
		outcome.Refuse(fmt.Sprintf("rows that may hide a regression, which --strict does not pass: %d", doubtful))
	}
	oldErr := m.saveResults(paths.Old, m.trees.Old, versus.Files.Old)
	newErr := m.saveResults(paths.New, m.trees.New, versus.Files.New)
	if verdict.json {
		err = printJSON(m.app, newVersusJSON(outcome, m.trees.Names()))
	} else {
		err = m.print(text.Comparison(outcome, m.trees.Names(), verdict.markdown))
	}
	return firstFailure(ctx.Err(), oldErr, newErr, m.warnAndExitStatus(outcome, err))
}

// matchedOnly returns the pairs that have both sides, and lists the rest in remarks.
func matchedOnly[B fmt.Stringer](pairs []benchfile.Pair[*B], remarks *gate.Remarks) (both []benchfile.Pair[*B]) {
	for _, pair := range pairs {
		switch {
		case pair.New == nil:
			remarks.OnlyOld = append(remarks.OnlyOld, (*pair.Old).String())
		case pair.Old == nil:
			remarks.OnlyNew = append(remarks.OnlyNew, (*pair.New).String())
		default:
			both = append(both, pair)
		}
	}
	return both
}
