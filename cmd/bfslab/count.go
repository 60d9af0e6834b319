package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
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
			var shown string
			var outcome *compare.Outcome
			var s sides
			if *revision == "" {
				shown, err = c.countTree(cmd.Context(), tree)
			} else {
				s, err = newSides(cmd.Context(), tree, *revision, [2][]string{})
				if err != nil {
					return err
				}
				outcome, err = c.countSides(cmd.Context(), s, verdict.threshold)
			}
			if err != nil {
				return saveWrongGrid(err)
			}
			described := settings.Values{"counts": string(c.source)}
			saving := a.saveResults(*out, counts.File(c.subjects[1], c.source), c.built, c.settings(c.workloads), described)
			notes := text.CountSource(c.source) + "\n"
			if c.bench != "" && c.source != counts.None {
				notes += text.BenchmarkNote
			}
			if outcome == nil {
				return cmp.Or(saving, a.print(shown+notes))
			}
			shown = text.Comparison(outcome, s.names(), false) + "\n" + text.ChangedFunctions(c.subjects)
			return cmp.Or(saving, status(outcome, a.print(shown+notes)))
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

// countTree counts the working tree alone, and returns its tables.
func (c *counting) countTree(ctx context.Context, tree *build.Tree) (tables string, err error) {
	if c.bench != "" {
		suite, err := c.app.openSuite(ctx, tree, &c.workloadFlags, 0)
		if err != nil {
			return "", err
		}
		err = c.countSuites(ctx, tree, [2]*testbin.Suite{{}, suite})
		return text.BenchmarkCounts(c.subjects[1]), err
	}
	program, specs, err := c.app.openWorker(ctx, tree, c.chosen(), c.workloads)
	if err != nil {
		return "", err
	}
	tables, err = c.countWorkers(ctx, tree, [2]*worker.Program{{}, program}, specs)
	return tables + text.PeakHeapNote, err
}

func (c *counting) countSides(ctx context.Context, s sides, threshold float64) (outcome *compare.Outcome, err error) {
	var suites [2]*testbin.Suite
	if c.bench != "" {
		suites, err = s.suites(ctx, c.app, &c.workloadFlags, 0)
		if err != nil {
			return nil, err
		}
		err = c.countSuites(ctx, s[1], suites)
	} else {
		err = c.countSolvers(ctx, s)
	}
	if err != nil {
		return nil, err
	}
	outcome = compare.Counts(counts.File(c.subjects[0], c.source), counts.File(c.subjects[1], c.source), threshold)
	markUnjudged(outcome, suites)
	return outcome, nil
}

func (c *counting) countSolvers(ctx context.Context, s sides) error {
	names, err := s.choose(ctx, c.chosen())
	if err != nil {
		return err
	}
	programs, err := build.LinkBoth(ctx, s, names, 0)
	if err != nil {
		return err
	}
	_, err = c.countWorkers(ctx, s[1], programs, c.workloads)
	return err
}

// countWorkers counts one workload at a time, and returns the working tree's tables.
func (c *counting) countWorkers(ctx context.Context, tree *build.Tree, programs [2]*worker.Program, specs []workload.Spec,
) (tables string, err error) {
	for _, spec := range specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return "", err
		}
		var subjects [2][]*counts.Subject
		for side, program := range programs {
			for _, solver := range program.Solvers(w.Problem) {
				subject, err := counts.Job{Program: program, Workload: w, Solver: solver, Scratch: tree.Scratch}.Subject(ctx)
				if err != nil {
					return "", err
				}
				subjects[side] = append(subjects[side], subject)
			}
		}
		if err := c.add(ctx, w.Name.String(), subjects); err != nil {
			return "", err
		}
		if len(subjects[1]) > 0 {
			tables += text.Counts(w, subjects[1])
		}
	}
	c.built, err = programs[1].Settings()
	return tables, err
}

// countSuites counts the new suite's benchmarks, and the old one's at the same pace.
func (c *counting) countSuites(ctx context.Context, tree *build.Tree, suites [2]*testbin.Suite) (err error) {
	var subjects [2][]*counts.Subject
	for _, b := range distinct(slices.Concat(suites[1].Benchmarks, suites[0].Benchmarks)) {
		binaries := map[int]testbin.Binary{}
		for side, suite := range suites {
			if slices.Contains(suite.Benchmarks, b) {
				binaries[side] = suite.Binaries[b.Package]
			}
		}
		pace, err := testbin.Calibrate(ctx, b.Name, slices.Collect(maps.Values(binaries))...)
		if err != nil {
			return err
		}
		for side, binary := range binaries {
			subjects[side] = append(subjects[side], counts.BenchmarkSubject(binary, b.Name, pace))
		}
	}
	c.built, err = suiteSettings(tree, suites[1])
	if err != nil {
		return err
	}
	return c.add(ctx, "benchmarks", subjects)
}

func (c *counting) add(ctx context.Context, what string, subjects [2][]*counts.Subject) error {
	bar := c.app.newProgress("counting " + what)
	defer bar.clear()
	for side := range subjects {
		c.subjects[side] = append(c.subjects[side], subjects[side]...)
	}
	return counts.Count(ctx, slices.Concat(subjects[0], subjects[1]), c.source, bar.show)
}
