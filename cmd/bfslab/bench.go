package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/bfslab/bfslab/internal/safefile"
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
	m := measurement{app: a}
	m.register(cmd, []string{all}, []string{"percolation", "maze", "corridor"}, "1000")
	rounds := cmd.Flags().Int("rounds", 10, "the number `N` of rounds")
	out := outputFlag(cmd, "out", "", "also write the samples to `FILE`, in the Go benchmark format")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *rounds < 1 {
			return errors.New("--rounds must be at least 1")
		}
		if err := a.checkOutput(*out, m.resultFile(), m.inputs...); err != nil {
			return err
		}
		return m.run(cmd, func(ctx context.Context) error { return m.benchSolvers(ctx, *rounds, *out) })
	}
	return cmd
}

// benchSolvers times them on each workload, saves the samples, and prints the tables.
func (m *measurement) benchSolvers(ctx context.Context, rounds int, out string) error {
	bench := sampling.Bench{Rounds: rounds, Workloads: len(m.specs), Progress: m.progress.show}
	err := m.eachWorkload(ctx, func(_ *workload.Workload, jobs benchfile.Pair[[]*client.Job]) error { return bench.Run(ctx, jobs.New) })
	m.progress.clear()
	file, isInterrupted := bench.File(), ctx.Err() != nil
	if len(file.Results) == 0 || err != nil && !isInterrupted {
		return err
	}
	if err != nil {
		m.warn("interrupted " + file.Incomplete)
	}
	saveErr := m.saveResults(out, m.trees.New, file)
	printErr := m.print(text.Bench(m.ladderOf(file)))
	return firstFailure(saveErr, printErr, err)
}

// unusedName returns where to save part of a run, which must not replace a whole run.
func (a *app) unusedName(out string) string {
	path, extension := out, filepath.Ext(out)
	for n := 1; safefile.WouldReplace(path); n++ {
		path = fmt.Sprintf("%s.interrupted-%d%s", strings.TrimSuffix(out, extension), n, extension)
	}
	if path != out {
		a.warn(fmt.Sprintf("%s is left as it was, and the samples so far go to %s", out, path))
	}
	return path
}
