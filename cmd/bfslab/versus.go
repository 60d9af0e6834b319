package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	report "github.com/bfslab/bfslab/cmd/bfslab/internal/page"
	"github.com/bfslab/bfslab/impls"
	settings "github.com/bfslab/bfslab/internal/measure/setting"

	paired "github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/measure/versus"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/spf13/cobra"
)

func (a *app) versus() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "versus",
		Short: "Tell whether an edit or a build setting changed the solvers' speed",
		Long: `Time the working tree against a git revision, or one setting against another.

Both sides are linked in many random layouts and take short turns. Unclear rows
are sampled further. Exit status 1: a solver is slower beyond the threshold.
2: it cannot tell, and the change may well be over 25%.`,
		Example: `  bfslab versus --impl ring
  bfslab versus --new-env GOAMD64=v3
  bfslab versus --impl list --new-env GOGC=400`,
		Args: cobra.NoArgs,
	}
	var w workloadFlags
	var verdict verdictFlags
	w.register(cmd, []string{all}, []string{"dense"}, "316")
	verdict.register(cmd)
	revision := cmd.Flags().String("old", "", "the git `REV` of the old side (default: HEAD, or with settings the working tree)")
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
		} else if len(*oldEnv)+len(*newEnv) == 0 {
			*revision = cmp.Or(*revision, "HEAD")
		}
		specs, err := w.specs(a, cmd)
		if err = cmp.Or(verdict.check(), err); err != nil {
			return err
		}
		paths := [2]string{filepath.Join(*out, "old.txt"), filepath.Join(*out, "new.txt")}
		if *out != "" {
			if err := cmp.Or(os.MkdirAll(*out, 0o777), a.checkOutput(paths[0], w.inputs...), a.checkOutput(paths[1], w.inputs...)); err != nil {
				return err
			}
		}
		return a.withSource(func(tree *worker.Source) error {
			old, new, err := chooseSides(cmd.Context(), tree, *revision, *oldEnv, *newEnv, w.chosen())
			if err != nil {
				return err
			}
			bar := a.newProgress("layouts")
			plan := versus.Plan{Old: old, New: new, Specs: specs, Threshold: verdict.threshold / 100, Seed: rand.Uint64(), Progress: bar.show}
			outcome, err := plan.Run(cmd.Context())
			bar.clear()
			if err != nil {
				return keepGrid(err)
			}
			for _, name := range w.chosen() {
				if _, unknown := impls.New(name); unknown != nil && name != all && !worker.IsPackage(name) && !old.last.Has(name) && !new.last.Has(name) {
					return unknown
				}
			}
			var saving error
			for i, side := range []*side{old, new} {
				if *out == "" {
					break
				}
				setting, err := side.Setting(side.last.Program, w.seed)
				if err != nil {
					return err
				}
				setting["inputs"] = settings.Inputs(specs)
				saving = cmp.Or(saving, a.save(paths[i], paired.FormatSamples(outcome.Samples(i), setting, results.PassLine)))
			}
			return a.showDuel(report.NewDuel(outcome, old.Name, new.Name, verdict.threshold), verdict, saving)
		})
	}
	return cmd
}

// A side is a source, and the last worker that it linked.
type side struct {
	*worker.Source
	lock sync.Mutex
	last worker.Venue
}

func (s *side) String() string { return s.Name }

func (s *side) Link(ctx context.Context, layout int) (paired.Venue, error) {
	venue, err := s.Open(ctx, layout)
	s.lock.Lock()
	defer s.lock.Unlock()
	s.last = venue
	return venue, err
}

func chooseSides(ctx context.Context, tree *worker.Source, revision string, oldEnv, newEnv, chosen []string) (old, new *side, err error) {
	treeAgain := *tree
	old, new = &side{Source: &treeAgain}, &side{Source: tree}
	chosenOld := chosen
	if revision != "" {
		if old.Source, err = tree.At(ctx, revision); err != nil {
			return nil, nil, err
		}
		old.Name, chosenOld = revision, old.Present(tree, chosen)
	}
	old.Env, old.Name = oldEnv, fmt.Sprintf("the old side (%s)", strings.Join(append([]string{old.Name}, oldEnv...), ", "))
	new.Env, new.Name = newEnv, fmt.Sprintf("the new side (%s)", strings.Join(append([]string{new.Name}, newEnv...), ", "))
	return old, new, cmp.Or(new.Choose(ctx, chosen), old.Choose(ctx, chosenOld))
}

func (a *app) showDuel(duel *report.Duel, verdict verdictFlags, saving error) (err error) {
	for _, warning := range duel.Warnings {
		a.warn(warning)
	}
	switch {
	case verdict.json:
		err = printJSON(a, duel)
	case verdict.markdown:
		err = a.print(duel.Markdown())
	default:
		err = a.print(duel.Text())
	}
	if err = cmp.Or(saving, err); duel.Slower > 0 {
		return finding(err)
	}
	return cmp.Or(duel.Unjudged, err)
}
