package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/report"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/measure/paired"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

// noisyAbove is the noise floor that earns a warning.
const noisyAbove = 0.05

func (a *app) bench() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time the solvers against each other, in paired rounds",
		Long: `Time the solvers against each other, on the workloads of go test -bench.

Every solver runs once a round, in a rotating order, and its answers are checked.
Ctrl-C keeps the finished rounds.`,
		Example: `  bfslab bench --out results.txt
  bfslab bench --problem fire --impl singlepass,auto --family all --size 100,1000`,
		Args: cobra.NoArgs,
	}
	var w workloadFlags
	w.register(cmd, []string{all}, []string{"percolation", "maze", "corridor"})
	rounds := cmd.Flags().Int("rounds", 10, "the number `N` of rounds")
	out := pathFlag(cmd, "out", "", "also write the samples to `FILE`, in the Go benchmark format")

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		plan := paired.Plan{Rounds: *rounds}
		if plan.Rounds < 1 {
			return errors.New("--rounds must be at least 1")
		}
		if plan.Contestants, err = w.contestants(); err != nil {
			return err
		}
		if plan.Specs, err = w.specs(a, cmd); err != nil {
			return err
		}
		if err := a.checkOutput(*out, w.inputs...); err != nil {
			return err
		}
		return a.tidily(func() error {
			clearBar := a.showProgress(&plan)
			finished, err := plan.Run(cmd.Context())
			clearBar()
			if wrong, ok := errors.AsType[*measure.WrongAnswer](err); ok {
				return saveGrid(wrong)
			}
			if len(finished) == 0 {
				return err
			}
			if err != nil {
				a.warn(fmt.Sprintf("interrupted after %d of %d rounds", len(finished), plan.Rounds))
			}
			return cmp.Or(a.publish(paired.Format(finished, w.seed), *out), err)
		})
	}
	return cmd
}

func (a *app) showProgress(plan *paired.Plan) (clearBar func()) {
	if _, _, ok := terminal(a.stderr); !ok {
		return func() {}
	}
	bar := progressbar.NewOptions(plan.Steps(), progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetPredictTime(true),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionSetDescription("timing [spent:left]"))
	plan.Progress = func() { bar.Add(1) }
	return func() { bar.Clear() }
}

// publish saves the samples, and prints its tables from the very same text, so
// that they cannot disagree with what benchstat reads.
func (a *app) publish(samples []byte, out string) error {
	var saving error
	if out != "" {
		saving = a.save(out, samples)
	}
	file, err := results.Read(bytes.NewReader(samples), "the run")
	if err != nil {
		return err
	}
	printing := a.print(report.Tables(ladder.New(file)))
	if file.NoiseFloor > noisyAbove {
		a.warn(fmt.Sprintf("this machine is noisy: identical work differed by %.1f%%; close other programs, or run more rounds", 100*file.NoiseFloor))
	}
	return cmp.Or(saving, printing)
}

// saveGrid keeps the grid of a wrong answer in a new file, and says where.
func saveGrid(wrong *measure.WrongAnswer) error {
	format, _ := new(formatFlag).of(grid.ProblemOf(wrong.Grid))
	file, err := os.CreateTemp(".", "wrong-answer-*.txt")
	if err != nil {
		file, err = os.CreateTemp("", "wrong-answer-*.txt")
	}
	if err == nil {
		if err = errors.Join(gridio.WriteAll(file, format, wrong.Grid), file.Close()); err == nil {
			return fmt.Errorf("%w; the grid is saved in %s", wrong, file.Name())
		}
		os.Remove(file.Name())
	}
	return fmt.Errorf("%w; saving the grid failed: %v", wrong, err)
}
