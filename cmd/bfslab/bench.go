package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/safefile"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/spf13/cobra"
)

func (a *app) bench() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time the solvers against each other, in paired rounds",
		Long: `Time the solvers against each other, on the workloads of go test -bench.

The solvers take turns of about a millisecond, and their answers are checked.
Ctrl-C keeps the finished rounds, under another name if the --out file exists.`,
		Example: `  bfslab bench --out results.txt
  bfslab bench --problem fire --impl singlepass,auto --family all --size 100,1000
  bfslab bench --impl singlepass,./mine --family walls10,walls30 --size 20x500 --cold`,
		Args: cobra.NoArgs,
	}
	var w workloadFlags
	w.register(cmd, []string{all}, []string{"percolation", "maze", "corridor"}, "1000")
	rounds := cmd.Flags().Int("rounds", 10, "the number `N` of rounds")
	out := pathFlag(cmd, "out", "", "also write the samples to `FILE`, in the Go benchmark format")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *rounds < 1 {
			return errors.New("--rounds must be at least 1")
		}
		specs, err := w.specs(a, cmd)
		if err != nil {
			return err
		}
		if err := a.checkOutput(*out, w.inputs...); err != nil {
			return err
		}
		return a.withTree(func(tree *build.Tree) error {
			program, specs, err := a.openWorker(cmd.Context(), tree, w.chosen(), specs)
			if err != nil {
				return err
			}
			built, err := program.Settings()
			if err != nil {
				return err
			}
			bar := a.newProgress("timing")
			bench := timing.Bench{Program: program, Specs: specs, Rounds: *rounds, Progress: bar.show}
			file, err := bench.Run(cmd.Context())
			bar.Clear()
			isInterrupted := cmd.Context().Err() != nil
			if len(file.Results) == 0 || err != nil && !isInterrupted {
				return saveWrongGrid(err)
			}
			if err != nil {
				a.warn("interrupted " + file.CutOff)
				*out = a.unusedName(*out)
			}
			saving := a.saveResults(*out, file, built, w.settings(specs))
			return cmp.Or(saving, a.print(text.Bench(ladder.New(file))), err)
		})
	}
	return cmd
}

// unusedName returns where to save part of a run, which must not replace a whole one.
func (a *app) unusedName(out string) string {
	path, extension := out, filepath.Ext(out)
	for n := 1; out != "" && safefile.WouldReplace(path); n++ {
		path = fmt.Sprintf("%s.interrupted-%d%s", strings.TrimSuffix(out, extension), n, extension)
	}
	if path != out {
		a.warn(fmt.Sprintf("%s is left as it was, and the finished rounds go to %s", out, path))
	}
	return path
}
