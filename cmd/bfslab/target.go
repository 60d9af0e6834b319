package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest"
	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/text"
)

// A target is the kind of thing that is measured: solvers, or Go benchmarks.
type target interface {
	// settings describe each side's results.
	settings() oldnew.Pair[settings.Values]
	// time takes the samples of a Versus. Even with an error it returns the outcome so far, which may be nil.
	time(context.Context, *sampling.Versus) (*gate.Outcome, error)
	// progressOf returns the function that shows how far time has come.
	progressOf(*progress) func(sampling.Status)
	// eachToCount passes all that is to be counted to count, in batches.
	eachToCount(ctx context.Context, source counts.Source, count func(countBatch) error) error
	// countNotes returns what must be said below the counts.
	countNotes(counts.Source, []counts.Sides) string
}

// A countBatch is some subjects that are counted together.
type countBatch struct {
	workload string // "" for Go benchmarks, which are all one batch
	subjects []counts.Sides
	remarks  gate.Remarks                 // on what is not among them
	tables   func(*benchfile.File) string // for the counts of one side
}

// withTarget builds what the options name, and does some work on it in a session.
func (a *app) withTarget(ctx context.Context, o measureOptions, work func(target, session) error) error {
	if o.hasGoBenchmarks() {
		return a.withBenchmarks(ctx, o, work)
	}
	return a.withSolvers(ctx, o, func(solvers *lab.Solvers, s session) error {
		return work(solverTarget{solvers, s.sides.Compares()}, s)
	})
}

// withSolvers is withTarget for a command that measures only solvers.
func (a *app) withSolvers(ctx context.Context, o measureOptions, work func(*lab.Solvers, session) error) error {
	specs, err := a.specsOf(o.workloads)
	if err != nil {
		return err
	}
	defer a.delayExit()() // until a wrong answer's grid is saved
	err = a.inSession(ctx, o, func(s session) error {
		options := lab.Options{Sides: s.sides, Impls: o.workloads.solverNames(), Specs: specs, Seed: o.workloads.seed, Layout: o.layout, Note: a.note}
		solvers, err := lab.Prepare(ctx, options)
		if err != nil {
			return err
		}
		return work(solvers, s)
	})
	if wrong, ok := errors.AsType[*workload.WrongAnswer](err); ok {
		return a.saveWrongGrid(wrong, err)
	}
	return err
}

func (a *app) withBenchmarks(ctx context.Context, o measureOptions, work func(target, session) error) error {
	err := a.inSession(ctx, o, func(s session) error {
		benchmarks, err := abtest.Prepare(ctx, s.sides, o.goTest, o.layout, s.progress.show)
		if err != nil {
			return err
		}
		return work(benchmarkTarget{benchmarks, o, s.sides}, s)
	})
	if none, ok := errors.AsType[*abtest.NoBenchmarksError](err); ok {
		return a.showRemarks(none.Remarks)
	}
	return err
}

// solverTarget is the usual target: the lab's solvers, or a user's, on some workloads.
type solverTarget struct {
	solvers  *lab.Solvers
	compares bool
}

func (t solverTarget) settings() oldnew.Pair[settings.Values] { return t.solvers.Settings }

func (t solverTarget) time(ctx context.Context, versus *sampling.Versus) (*gate.Outcome, error) {
	return t.solvers.Time(ctx, versus)
}

func (solverTarget) progressOf(p *progress) func(sampling.Status) { return p.showVersus }

func (t solverTarget) eachToCount(ctx context.Context, _ counts.Source, count func(countBatch) error) error {
	return t.solvers.EachWorkload(ctx, func(jobs lab.Jobs) error {
		subjects, err := jobs.Subjects(ctx)
		if err != nil {
			return err
		}
		tables := func(file *benchfile.File) string { return text.Counts(jobs.Workload.Outline(), t.solvers.Ladder(file)) }
		return count(countBatch{workload: jobs.Workload.Name.String(), subjects: subjects, tables: tables})
	})
}

func (t solverTarget) countNotes(counts.Source, []counts.Sides) string {
	if t.compares {
		return ""
	}
	return text.PeakHeapNote
}

// benchmarkTarget is the target of --bench: the benchmarks of any Go packages.
type benchmarkTarget struct {
	benchmarks *abtest.Benchmarks
	options    measureOptions
	sides      build.Sides
}

func (t benchmarkTarget) settings() oldnew.Pair[settings.Values] { return t.sides.Settings() }

func (t benchmarkTarget) time(ctx context.Context, versus *sampling.Versus) (*gate.Outcome, error) {
	outcome, err := t.benchmarks.Time(ctx, versus)
	if outcome == nil {
		return nil, err
	}
	for _, effect := range versus.LayoutEffects {
		outcome.Warn(layoutWarning(effect, t.options))
	}
	return outcome, err
}

// progressOf also announces how long the run will take, since a user's benchmarks can take any time.
func (benchmarkTarget) progressOf(p *progress) func(sampling.Status) { return p.announceAndShowVersus }

func (t benchmarkTarget) eachToCount(ctx context.Context, source counts.Source, count func(countBatch) error) error {
	subjects, remarks, err := t.benchmarks.Subjects(ctx, source)
	if err != nil {
		return err
	}
	return count(countBatch{subjects: subjects, remarks: remarks, tables: text.BenchmarkCounts})
}

func (t benchmarkTarget) countNotes(source counts.Source, counted []counts.Sides) string {
	if source == counts.None || len(counted) == 0 {
		return ""
	}
	return text.CountedOps(counted)
}

// layoutWarning ends in the command that counts the benchmark, where there is one: count compares no settings.
func layoutWarning(effect sampling.LayoutEffect, o measureOptions) string {
	warning := fmt.Sprintf("layout alone moves %s by %.0f%%: new against old differs that much between layouts, and repeats in each",
		effect.Benchmark, 100*effect.Fraction)
	if len(o.env.Old) > 0 || len(o.env.New) > 0 {
		return warning
	}
	words := []string{"bfslab", "count", "--old", o.revision}
	if o.goTest.SameTests {
		words = append(words, "--same-tests")
	}
	words = append(words, "--bench", effect.Pattern())
	words = append(words, o.goTest.Packages...)
	if len(o.goTest.Flags) > 0 {
		words = slices.Concat(words, []string{"--"}, o.goTest.Flags)
	}
	for i, word := range words {
		words[i] = text.ShellWord(word)
	}
	return warning + ". Instructions are not affected: " + strings.Join(words, " ")
}
