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

	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/workload"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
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
			s, err := newSides(cmd.Context(), tree, *revision, [2][]string{*oldEnv, *newEnv}, w.chosen(), specs)
			if err != nil {
				return err
			}
			bar := a.newProgress("layouts")
			versus := timing.Versus{Link: s.link, Threshold: verdict.threshold, Random: rand.New(rand.NewPCG(rand.Uint64(), 0)), Progress: bar.show}
			outcome, err := versus.Run(cmd.Context())
			bar.clear()
			if err != nil {
				return keepGrid(err)
			}
			var saving error
			for side, path := range paths {
				saving = cmp.Or(saving, a.saveResults(path, &versus.Files[side], s.linked[side], w.settings(specs)))
			}
			names := [2]string{s.trees[0].Name, s.trees[1].Name}
			showing := showOutcome(a, outcome, newVersusJSON(outcome, names), names, verdict)
			return cmp.Or(saving, showing)
		})
	}
	return cmd
}

// sides are the old tree and the new.
type sides struct {
	trees     [2]*build.Tree
	solvers   []string // the new side's names for the chosen ones
	workloads []*workload.Workload

	first  sync.Once
	linked [2]*worker.Program // in the first layout
}

// newSides takes the old side from a revision, or with none from the working tree too.
func newSides(ctx context.Context, tree *build.Tree, revision string, env [2][]string, chosen []string, specs []workload.Spec) (*sides, error) {
	old, chosenOld := new(*tree), chosen
	var err error
	if revision != "" {
		old, err = tree.At(ctx, revision)
		if err != nil {
			return nil, err
		}
		chosenOld = old.Present(tree, chosen)
	}
	s := &sides{trees: [2]*build.Tree{old, tree}}
	for side, age := range []string{"old", "new"} {
		t := s.trees[side]
		t.Env = env[side]
		t.Name = fmt.Sprintf("the %s side (%s)", age, strings.Join(append([]string{t.Name}, t.Env...), ", "))
	}
	s.solvers, err = tree.Choose(ctx, chosen)
	if err != nil {
		return nil, err
	}
	if _, err := old.Choose(ctx, chosenOld); err != nil {
		return nil, err
	}
	for _, spec := range specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return nil, err
		}
		s.workloads = append(s.workloads, w)
	}
	return s, nil
}

func (s *sides) link(ctx context.Context, layout int) (timing.Pair, error) {
	pair := timing.Workers{Workloads: s.workloads}
	var linking errgroup.Group
	for side, tree := range s.trees {
		linking.Go(func() (err error) {
			pair.Programs[side], err = tree.Link(ctx, layout)
			return err
		})
	}
	if err := linking.Wait(); err != nil {
		return nil, err
	}
	s.first.Do(func() { s.linked = pair.Programs })
	return pair, worker.CheckNames(s.solvers, pair.Programs[1], pair.Programs[0])
}
