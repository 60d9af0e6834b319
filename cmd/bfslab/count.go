package main

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) countCommand() *cobra.Command {
	var o countOptions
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
	o.addFlags(cmd.Flags())
	cmd.Args = o.takeArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := o.check(cmd.Flags()); err != nil {
			return err
		}
		return a.runCount(cmd.Context(), o)
	}
	return cmd
}

type countOptions struct {
	measureOptions
	verdict verdictOptions
	source  counts.Source
	out     string
}

func (o *countOptions) addFlags(flags *pflag.FlagSet) {
	o.workloads.addFlags(flags, []string{all}, []string{"dense"}, "100")
	o.addBenchFlag(flags)
	o.addSameTestsFlag(flags)
	choiceVar(flags, &o.source, "source", counts.Auto, "where the counts come from", counts.Auto, counts.Hardware, counts.Simulated)
	outputVar(flags, &o.out, "out", "", "also write the counts to `FILE`, in the Go benchmark format; with --old, the new side's")
	flags.StringVar(&o.revision, "old", "", "compare with the git `REV`; A... is the merge base of A and HEAD")
	flags.BoolVar(&o.verdict.json, "json", false, "with --old, print JSON, which also has the branches and misses")
	flags.Float64Var(&o.verdict.threshold, "threshold", 1, "with --old, the rise in instructions in `PERCENT` that is still no regression")
}

func (o countOptions) check(flags *pflag.FlagSet) error {
	wantsComparison := slices.ContainsFunc([]string{"old", "threshold", "same-tests", "json"}, flags.Changed)
	if wantsComparison && o.revision == "" {
		return errors.New("a comparison needs a revision: --old REV")
	}
	return o.verdict.check()
}

func (a *app) runCount(ctx context.Context, o countOptions) error {
	plan, err := a.planCount(o)
	if err != nil {
		return err
	}
	if err := a.checkOutput(o.out, o.resultFile(ofCounts), o.workloads.inputs...); err != nil {
		return err
	}
	return a.withTarget(ctx, o.measureOptions, func(t target, s session) error { return a.countAndShow(ctx, o, plan, t, s) })
}

// A countPlan says how a target is counted.
type countPlan struct {
	source      counts.Source
	canFallBack bool    // from the hardware counters to the simulator
	threshold   float64 // in percent
	wantsTables bool    // nothing is compared
}

// planCount finds the source. It prefers the simulator for a comparison. Only a comparison cannot do without a source.
func (a *app) planCount(o countOptions) (plan countPlan, err error) {
	plan = countPlan{threshold: o.verdict.threshold, wantsTables: o.revision == ""}
	if o.source != counts.Auto {
		plan.source, err = counts.Find(o.source)
		return plan, err
	}
	if o.revision != "" {
		plan.source, err = counts.Find(counts.Simulated, counts.Hardware)
		return plan, err
	}
	plan.source, err = counts.Find(counts.Hardware, counts.Simulated)
	if err != nil {
		a.warn("instructions and misses cannot be counted: " + err.Error())
	}
	simulator, _ := counts.Find(counts.Simulated)
	plan.canFallBack = plan.source == counts.Hardware && simulator == counts.Simulated
	return plan, nil
}

// A tally is what has been counted of a target so far.
type tally struct {
	countPlan
	counted []counts.Sides
	remarks gate.Remarks
	tables  string
}

// errNoInstructions ends a count by hardware counters that the simulator is to make again.
var errNoInstructions = errors.New("the hardware counters did not count the instructions throughout")

// add counts a batch. Even with an error, it keeps what it has counted.
func (t *tally) add(ctx context.Context, batch countBatch, progress *progress) error {
	t.remarks.Add(batch.remarks)
	counted, refused, err := counts.Count(ctx, batch.subjects, t.source, t.threshold, progress.showOn(batch.workload))
	if t.source == counts.Hardware && counts.LackInstructions(counted) {
		if t.canFallBack {
			return errNoInstructions
		}
		t.remarks.Warn(errNoInstructions.Error() + "; with valgrind installed, --source simulated does")
	}
	t.remarks.Refuse(refused...)
	t.counted = append(t.counted, counted...)
	if t.wantsTables && len(counted) > 0 {
		t.tables += batch.tables(counts.Files(counted).New)
	}
	return err
}

// countTarget returns what it has counted, even with an error. If the hardware counters
// fail, as they do on a hybrid CPU's efficiency cores, it starts again in the simulator.
func (a *app) countTarget(ctx context.Context, t target, plan countPlan, progress *progress) (*tally, error) {
	sum := &tally{countPlan: plan}
	err := t.eachToCount(ctx, plan.source, func(batch countBatch) error { return sum.add(ctx, batch, progress) })
	progress.clear()
	if errors.Is(err, errNoInstructions) {
		a.warn(err.Error() + ", so the simulator counts instead")
		plan.source = counts.Simulated
		return a.countTarget(ctx, t, plan, progress)
	}
	return sum, err
}

// countAndShow counts the target, saves the new side's counts, and prints the tables or the comparison.
// After an interrupt it does so with the counts that it has.
func (a *app) countAndShow(ctx context.Context, o countOptions, plan countPlan, t target, s session) error {
	sum, err := a.countTarget(ctx, t, plan, s.progress)
	isPartial := err != nil && ctx.Err() != nil && len(sum.counted) > 0
	if err != nil && !isPartial {
		return err
	}
	files := counts.Files(sum.counted)
	for _, file := range files.Both() {
		counts.KeepRepeatable(file, sum.source)
	}
	if isPartial {
		files.New.Incomplete = "before all its counts"
	}
	saveErr := a.saveResults(o.out, files.New, withSource(t.settings().New, sum.source))
	notes := t.countNotes(sum.source, sum.counted) + text.CountSource(sum.source) + "\n"
	if !s.sides.Compares() {
		printErr := a.print(sum.tables + notes)
		refusal := a.showRemarks(sum.remarks)
		return firstFailure(ctx.Err(), saveErr, printErr, refusal)
	}

	outcome := gate.Counts(files.Old, files.New, o.verdict.threshold)
	outcome.Add(sum.remarks)
	completeOutcome(outcome, o.measureOptions, isPartial)
	var printErr error
	if o.verdict.json {
		printErr = printJSON(a, outcome)
	} else {
		printErr = a.print(text.Comparison(outcome, s.sides.Names(), false) + "\n" + text.ChangedFunctions(sum.counted) + notes)
	}
	verdict := a.conclude(outcome)
	return firstFailure(ctx.Err(), saveErr, printErr, verdict)
}

// withSource returns the settings of counts from a source.
func withSource(measured settings.Values, source counts.Source) settings.Values {
	values := settings.Values{"counts": string(source)}
	maps.Copy(values, measured)
	if source == counts.Simulated && values["kernel"] == cpu.Wide.String() { // valgrind hides AVX-512 from a program
		values["kernel"] = cpu.Vector.String()
	}
	return values
}
