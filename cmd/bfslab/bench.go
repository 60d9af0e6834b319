package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	report "github.com/bfslab/bfslab/cmd/bfslab/internal/page"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/safefile"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	paired "github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	measure "github.com/bfslab/bfslab/internal/workload"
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

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		plan := paired.Plan{Rounds: *rounds}
		if plan.Rounds < 1 {
			return errors.New("--rounds must be at least 1")
		}
		if plan.Specs, err = w.specs(a, cmd); err != nil {
			return err
		}
		if err := a.checkOutput(*out, w.inputs...); err != nil {
			return err
		}
		return a.withVenue(cmd.Context(), &w, plan.Specs, func(v *venue) error {
			plan.Venue, plan.Specs = v.Venue, v.specs
			bar := a.newProgress("timing")
			plan.Progress = bar.show
			finished, err := plan.Run(cmd.Context())
			bar.clear()
			if len(finished) == 0 || err != nil && cmd.Context().Err() == nil {
				return keepGrid(err)
			}
			if err == nil {
				return a.publish(paired.Format(finished, v.setting, results.PassLine), *out)
			}
			ending := fmt.Sprintf("%s %d of %d rounds", results.InterruptedPrefix, len(finished), plan.Rounds*len(plan.Specs))
			a.warn(strings.ToLower(ending))
			path := unusedName(*out)
			if path != *out {
				a.warn(fmt.Sprintf("%s is left as it was, and the finished rounds go to %s", *out, path))
			}
			return cmp.Or(a.publish(paired.Format(finished, v.setting, ending), path), err)
		})
	}
	return cmd
}

// unusedName returns where to save part of a run, which must not replace a whole one.
func unusedName(out string) string {
	path, extension := out, filepath.Ext(out)
	for n := 1; out != "" && safefile.WouldReplace(path); n++ {
		path = fmt.Sprintf("%s.interrupted-%d%s", strings.TrimSuffix(out, extension), n, extension)
	}
	return path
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
	return cmp.Or(saving, a.print(report.Tables(ladder.New(file))))
}

// keepGrid saves the grid of a wrong answer in a new file, and adds where to the error.
func keepGrid(failure error) error {
	wrong, ok := errors.AsType[*measure.WrongAnswer](failure)
	if !ok {
		return failure
	}
	format, _ := new(formatFlag).of(grid.ProblemOf(wrong.Grid))
	file, err := os.CreateTemp(".", "wrong-answer-*.txt")
	if err != nil {
		file, err = os.CreateTemp("", "wrong-answer-*.txt")
	}
	if err == nil {
		if err = errors.Join(gridio.WriteAll(file, format, wrong.Grid), file.Close()); err == nil {
			return fmt.Errorf("%w; the grid is saved in %s", failure, file.Name())
		}
		os.Remove(file.Name())
	}
	return fmt.Errorf("%w; saving the grid failed: %v", failure, err)
}
