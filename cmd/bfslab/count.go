package main

import (
	"context"
	"errors"
	"slices"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/workload"
	"github.com/spf13/cobra"
)

func (a *app) count() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count [--bench REGEXP [PACKAGE...]] [--old REV]",
		Short: "Say why: count instructions, branches and cache misses",
		Long: `Count what each solver does for a cell, or what any Go benchmark does in an op.

The counts are the CPU's own where the system gives them, and otherwise come from
valgrind's simulator. With --old the simulator is preferred, since it repeats and
knows the functions, and exit status 1 means more instructions than the old side's.`,
		Example: `  bfslab count --problem fire --impl singlepass,branchfree --family walls10,walls35
  bfslab count --impl ring --old HEAD
  bfslab count --bench Parse --old HEAD`,
	}
	c := counting{measurement: measurement{app: a}}
	c.register(cmd, []string{all}, []string{"dense"}, "100")
	c.registerGoBenchFlag(cmd)
	wanted := choiceFlag(cmd, "source", counts.Auto, "where the counts come from", counts.Auto, counts.Hardware, counts.Simulated)
	out := pathFlag(cmd, "out", "", "also write the counts to `FILE`, in the Go benchmark format; with --old, the new side's")
	cmd.Flags().StringVar(&c.revision, "old", "", "compare with the git `REV`; A... is the merge base of A and HEAD")
	var verdict verdictFlags
	cmd.Flags().Float64Var(&verdict.threshold, "threshold", 1, "with --old, the rise in instructions in `PERCENT` that is still no regression")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if c.revision == "" && (cmd.Flags().Changed("old") || cmd.Flags().Changed("threshold")) {
			return errors.New("a comparison needs a revision: --old REV")
		}
		if err := verdict.check(); err != nil {
			return err
		}
		if err := c.findSource(*wanted); err != nil {
			return err
		}
		if err := a.checkOutput(*out, c.inputs...); err != nil {
			return err
		}
		return c.run(cmd, func(ctx context.Context) error {
			if err := c.count(ctx); err != nil {
				return err
			}
			saveErr := c.saveResults(*out, newSide, c.file(newSide))
			return firstFailure(saveErr, c.show(verdict.threshold))
		})
	}
	return cmd
}

// counting is one run of bfslab count.
type counting struct {
	measurement
	counted [2][]*counts.Subject // on each side
	tables  string               // of the solvers
}

// findSource prefers the simulator for a comparison. Only a comparison cannot do without a source.
func (c *counting) findSource(wanted counts.Source) (err error) {
	switch {
	case wanted != counts.Auto:
		c.source, err = counts.Find(wanted)
	case c.revision != "":
		c.source, err = counts.Find(counts.Simulated, counts.Hardware)
	default:
		c.source, err = counts.Find(counts.Hardware, counts.Simulated)
		if err != nil {
			c.warn("instructions and misses cannot be counted: " + err.Error())
		}
		return nil
	}
	return err
}

func (c *counting) count(ctx context.Context) error {
	return c.eachToCount(ctx, func(w *workload.Workload, subjects [2][]*counts.Subject) error {
		bar := c.newProgress("counting")
		defer bar.Clear()
		if err := counts.Count(ctx, slices.Concat(subjects[:]...), c.source, bar.show); err != nil {
			return err
		}
		for side := range subjects {
			c.counted[side] = append(c.counted[side], subjects[side]...)
		}
		if !c.isGoBenchmarks() && c.revision == "" {
			c.tables += text.Counts(w, ladder.New(counts.File(subjects[newSide])))
		}
		return nil
	})
}

func (c *counting) file(side int) *results.File {
	return counts.FileToCompare(c.counted[side], c.source)
}

// show prints the tables, or with an old side the comparison. It returns what makes the exit status.
func (c *counting) show(threshold float64) error {
	tables, notes := c.tables+text.PeakHeapNote, text.CountSource(c.source)+"\n"
	if c.isGoBenchmarks() {
		tables = text.BenchmarkCounts(counts.File(c.counted[newSide]))
	}
	if c.isGoBenchmarks() && c.source != counts.None {
		notes += text.BenchmarkNote
	}
	if c.revision == "" {
		return c.print(tables + notes)
	}
	outcome := compare.Counts(c.file(oldSide), c.file(newSide), threshold)
	c.checkCompared(outcome)
	shown := text.Comparison(outcome, c.trees.Names(), false) + "\n" + text.ChangedFunctions(c.counted)
	return c.warnAndExitStatus(outcome, c.print(shown+notes))
}
