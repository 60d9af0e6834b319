package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results/compare"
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
	c := counting{app: a}
	c.register(cmd, []string{all}, []string{"dense"}, "100")
	c.registerBench(cmd)
	wanted := cmd.Flags().String("source", "auto", "where the counts come from: `auto|hardware|simulated`")
	out := pathFlag(cmd, "out", "", "also write the counts to `FILE`, in the Go benchmark format; with --old, the new side's")
	revision := cmd.Flags().String("old", "", "compare with the git `REV`; A... is the merge base of A and HEAD")
	var verdict verdictFlags
	cmd.Flags().Float64Var(&verdict.threshold, "threshold", 1, "with --old, the rise in instructions in `PERCENT` that is still no regression")

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if *revision == "" && (cmd.Flags().Changed("old") || cmd.Flags().Changed("threshold")) {
			return errors.New("a comparison needs a revision: --old REV")
		}
		if err := verdict.check(); err != nil {
			return err
		}
		if err := c.findSource(counts.Source(*wanted), *revision != ""); err != nil {
			return err
		}
		c.workloads, err = c.specs(a, cmd)
		if err != nil {
			return err
		}
		if err := a.checkOutput(*out, c.inputs...); err != nil {
			return err
		}
		return a.withTree(func(tree *build.Tree) (err error) {
			s := sides{nil, tree}
			if *revision != "" {
				s, err = newSides(cmd.Context(), tree, *revision, [2][]string{})
			}
			if err != nil {
				return err
			}
			count := c.countSolvers
			if c.bench != "" {
				count = c.countBenchmarks
			}
			if err := count(cmd.Context(), s); err != nil {
				return saveWrongGrid(err)
			}
			described := settings.Values{"counts": string(c.source)}
			saving := a.saveResults(*out, counts.File(c.subjects[1], c.source), c.built, c.settings(c.workloads), described)
			return cmp.Or(saving, c.show(s, verdict.threshold))
		})
	}
	return cmd
}

// counting is one run of bfslab count.
type counting struct {
	app *app
	workloadFlags
	workloads []workload.Spec
	source    counts.Source

	subjects [2][]*counts.Subject // that have been counted: any old side's, and the working tree's
	built    settings.Values      // the working tree's
	suites   [2]*testbin.Suite    // with --bench
	tables   string               // of the working tree alone, where there is no old side
}

func (c *counting) findSource(wanted counts.Source, isComparison bool) error {
	if !slices.Contains([]counts.Source{counts.Auto, counts.Hardware, counts.Simulated}, wanted) {
		return fmt.Errorf("unknown source %q; the sources are auto, hardware, simulated", wanted)
	}
	if _, lacking := counts.Find(counts.Simulated); lacking == nil && isComparison && wanted == counts.Auto {
		wanted = counts.Simulated
	}
	var lacking error
	c.source, lacking = counts.Find(wanted)
	if lacking != nil && wanted == counts.Auto && !isComparison {
		c.app.warn("instructions and misses cannot be counted: " + lacking.Error())
		return nil
	}
	return lacking
}

// show prints the counts, and returns what makes the exit status.
func (c *counting) show(s sides, threshold float64) error {
	notes := text.CountSource(c.source) + "\n"
	if c.bench != "" && c.source != counts.None {
		notes += text.BenchmarkNote
	}
	if s[0] == nil {
		return c.app.print(c.tables + notes)
	}
	outcome := compare.Counts(counts.File(c.subjects[0], c.source), counts.File(c.subjects[1], c.source), threshold)
	markUnjudged(outcome, c.suites)
	shown := text.Comparison(outcome, s.names(), false) + "\n" + text.ChangedFunctions(c.subjects)
	return outcomeError(outcome, c.app.print(shown+notes))
}

// workers returns each side's. A side that is not there has one with no solvers.
func (c *counting) workers(ctx context.Context, s sides) (programs [2]*worker.Program, err error) {
	if s[0] == nil {
		programs[0] = new(worker.Program)
		programs[1], c.workloads, err = c.app.openWorker(ctx, s[1], c.chosen(), c.workloads)
		return programs, err
	}
	if err := s.choose(ctx, c.chosen()); err != nil {
		return programs, err
	}
	return build.LinkBoth(ctx, s, 0)
}

// countSolvers counts one workload at a time.
func (c *counting) countSolvers(ctx context.Context, s sides) error {
	programs, err := c.workers(ctx, s)
	if err != nil {
		return err
	}
	for _, spec := range c.workloads {
		w, err := spec.Load(ctx)
		if err != nil {
			return err
		}
		var subjects [2][]*counts.Subject
		for side, program := range programs {
			for _, solver := range program.Solvers(w.Problem) {
				subject, err := counts.Job{Program: program, Workload: w, Solver: solver, Scratch: s[1].Scratch}.Subject(ctx)
				if err != nil {
					return err
				}
				subjects[side] = append(subjects[side], subject)
			}
		}
		if err := c.add(ctx, w.Name.String(), subjects); err != nil {
			return err
		}
		if s[0] == nil {
			c.tables += text.Counts(w, subjects[1])
		}
	}
	c.tables += text.PeakHeapNote
	c.built, err = programs[1].Settings()
	return err
}

func (c *counting) countBenchmarks(ctx context.Context, s sides) (err error) {
	c.suites, err = s.suites(ctx, c.app, &c.workloadFlags, 0)
	if err != nil {
		return err
	}
	subjects, err := counts.BenchmarkSubjects(ctx, c.suites)
	if err != nil {
		return err
	}
	if err := c.add(ctx, "benchmarks", subjects); err != nil {
		return err
	}
	c.tables = text.BenchmarkCounts(subjects[1])
	c.built, err = suiteSettings(s[1], c.suites[1])
	return err
}

func (c *counting) add(ctx context.Context, what string, subjects [2][]*counts.Subject) error {
	bar := c.app.newProgress("counting " + what)
	defer bar.Clear()
	for side := range subjects {
		c.subjects[side] = append(c.subjects[side], subjects[side]...)
	}
	return counts.Count(ctx, slices.Concat(subjects[0], subjects[1]), c.source, bar.show)
}
