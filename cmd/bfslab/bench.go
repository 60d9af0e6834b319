package main

import (
	"context"
	"errors"

	"github.com/bfslab/bfslab/internal/lab"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) benchCommand() *cobra.Command {
	var o benchOptions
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
	o.addFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := o.check(cmd.Flags()); err != nil {
			return err
		}
		return a.runBench(cmd.Context(), o)
	}
	return cmd
}

type benchOptions struct {
	measureOptions
	rounds int
	out    string
}

func (o *benchOptions) addFlags(flags *pflag.FlagSet) {
	o.workloads.addFlags(flags, []string{all}, []string{"percolation", "maze", "corridor"}, "1000")
	flags.IntVar(&o.rounds, "rounds", 10, "the number `N` of rounds")
	outputVar(flags, &o.out, "out", "", "also write the samples to `FILE`, in the Go benchmark format")
}

func (o benchOptions) check(flags *pflag.FlagSet) error {
	if o.rounds < 1 {
		return errors.New("--rounds must be at least 1")
	}
	return o.workloads.check(flags)
}

func (a *app) runBench(ctx context.Context, o benchOptions) error {
	if err := a.checkOutput(o.out, o.resultFile(ofTimes), o.workloads.inputs...); err != nil {
		return err
	}
	return a.withSolvers(ctx, o.measureOptions, func(solvers *lab.Solvers, s session) error { return a.benchSolvers(ctx, o, solvers, s) })
}

// benchSolvers times them on each workload, saves the samples, and prints the tables.
func (a *app) benchSolvers(ctx context.Context, o benchOptions, solvers *lab.Solvers, s session) error {
	file, err := solvers.Bench(ctx, o.rounds, s.progress.show)
	s.progress.clear()
	if err != nil {
		hasPartToShow := ctx.Err() != nil && len(file.Results) > 0
		if !hasPartToShow {
			return err
		}
		a.warn("interrupted " + file.Incomplete)
	}
	saveErr := a.saveResults(o.out, file, solvers.Settings.New)
	printErr := a.print(text.Bench(solvers.Ladder(file)))
	return firstFailure(saveErr, printErr, err)
}
