package main

import (
	"context"
	"errors"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
)

func (a *app) count() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count [--old REV] [--bench REGEXP [PACKAGE...] [-- TEST FLAGS...]]",
		Short: "Say why: count instructions, branches and cache misses",
		Long: `Count what each solver does for a cell, or what any Go benchmark does in an op.

The counts come from the CPU's counters where the system allows, and otherwise from
valgrind's simulator. With --old the simulator is preferred, since it repeats and
knows the functions, and exit status 1 means more instructions than the old side's.`,
		Example: `  bfslab count --problem fire --impl singlepass,branchfree --family walls10,walls35
  bfslab count --impl ring --old HEAD
  bfslab count --bench Parse --old HEAD`,
	}
	m := measurement{app: a}
	m.register(cmd, []string{all}, []string{"dense"}, "100")
	m.registerGoBenchFlag(cmd)
	wanted := choiceFlag(cmd, "source", counts.Auto, "where the counts come from", counts.Auto, counts.Hardware, counts.Simulated)
	out := outputFlag(cmd, "out", "", "also write the counts to `FILE`, in the Go benchmark format; with --old, the new side's")
	cmd.Flags().StringVar(&m.revision, "old", "", "compare with the git `REV`; A... is the merge base of A and HEAD")
	m.registerSameTestsFlag(cmd)
	var verdict verdictFlags
	cmd.Flags().BoolVar(&verdict.json, "json", false, "with --old, print JSON, which also has the branches and misses")
	cmd.Flags().Float64Var(&verdict.threshold, "threshold", 1, "with --old, the rise in instructions in `PERCENT` that is still no regression")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if m.revision == "" && slices.ContainsFunc([]string{"old", "threshold", "same-tests", "json"}, cmd.Flags().Changed) {
			return errors.New("a comparison needs a revision: --old REV")
		}
		if err := verdict.check(); err != nil {
			return err
		}
		if err := m.findSource(*wanted); err != nil {
			return err
		}
		if err := a.checkOutput(*out, m.resultFile(), m.inputs...); err != nil {
			return err
		}
		return m.run(cmd, func(ctx context.Context) error { return m.countAll(ctx, verdict, *out) })
	}
	return cmd
}

// findSource prefers the simulator for a comparison. Only a comparison cannot do without a source.
func (m *measurement) findSource(wanted counts.Source) (err error) {
	switch {
	case wanted != counts.Auto:
		m.source, err = counts.Find(wanted)
	case m.revision != "":
		m.source, err = counts.Find(counts.Simulated, counts.Hardware)
	default:
		m.source, err = counts.Find(counts.Hardware, counts.Simulated)
		if err != nil {
			m.warn("instructions and misses cannot be counted: " + err.Error())
		}
		_, noSimulator := counts.Find(counts.Simulated)
		m.canFallBack = m.source == counts.Hardware && noSimulator == nil
		return nil
	}
	return err
}

// errNoInstructions ends a count by hardware counters that the simulator is to make again.
var errNoInstructions = errors.New("the hardware counters did not count the instructions throughout")

// countTarget returns what it has counted, even with an error. Where nothing is compared, it also returns the tables.
// If the hardware counters fail, as they do on a hybrid CPU's efficiency cores, it starts again in the simulator.
func (m *measurement) countTarget(ctx context.Context, threshold float64) (counted []counts.Sides, tables string, err error) {
	remarksBefore := m.remarks
	err = m.target.eachToCount(ctx, func(batch countBatch) error {
		subjects, refused, err := counts.Count(ctx, batch.subjects, m.source, threshold, m.progress.showOn(batch.workload))
		if m.source == counts.Hardware && counts.LackInstructions(subjects) {
			if m.canFallBack {
				return errNoInstructions
			}
			m.remarks.Warn(errNoInstructions.Error() + "; with valgrind installed, --source simulated does")
		}
		m.remarks.Refuse(refused...)
		counted = append(counted, subjects...)
		if m.trees.Old == nil && len(subjects) > 0 {
			tables += batch.tables(counts.Files(subjects).New)
		}
		return err
	})
	m.progress.clear()
	if errors.Is(err, errNoInstructions) {
		m.warn(err.Error() + ", so the simulator counts instead")
		m.source = counts.Simulated
		m.remarks = remarksBefore
		return m.countTarget(ctx, threshold)
	}
	return counted, tables, err
}

// countAll counts the target, saves the new side's counts in out, and prints the tables or the comparison.
func (m *measurement) countAll(ctx context.Context, verdict verdictFlags, out string) error {
	counted, tables, err := m.countTarget(ctx, verdict.threshold)
	if err != nil && (ctx.Err() == nil || len(counted) == 0) {
		return err
	}
	files := counts.Files(counted)
	counts.KeepRepeatable(files.Old, m.source)
	counts.KeepRepeatable(files.New, m.source)
	if err != nil {
		files.New.Incomplete = "before all its counts"
	}
	saveErr := m.saveResults(out, m.trees.New, files.New)
	notes := m.target.countNotes(counted) + text.CountSource(m.source) + "\n"
	if m.trees.Old == nil {
		return firstFailure(err, saveErr, m.warnAndExitStatus(&gate.Outcome{Remarks: m.remarks}, m.print(tables+notes)))
	}
	outcome := gate.Counts(files.Old, files.New, verdict.threshold)
	m.addRemarks(outcome, err != nil)
	if verdict.json {
		return firstFailure(err, saveErr, m.warnAndExitStatus(outcome, printJSON(m.app, outcome)))
	}
	shown := text.Comparison(outcome, m.trees.Names(), false) + "\n" + text.ChangedFunctions(counted)
	return firstFailure(err, saveErr, m.warnAndExitStatus(outcome, m.print(shown+notes)))
}
