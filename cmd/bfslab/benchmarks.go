package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
)

// goBenchmarks is the target of --bench: the benchmarks of any Go packages.
type goBenchmarks struct {
	*measurement
	binaries results.Pair[[]*testbin.Binary]
}

func (g *goBenchmarks) prepare(ctx context.Context) (err error) {
	g.binaries, err = g.trees.TestBinaries(ctx, g.goTest, g.layout)
	return err
}

func (g *goBenchmarks) time(ctx context.Context, versus *timing.Versus) (*compare.Outcome, error) {
	if err := g.dropUnchanged(ctx); err != nil {
		return nil, err
	}
	suites, pairs, err := g.findBenchmarks(ctx)
	if err != nil {
		return nil, err
	}
	versus.Files.Old.Units, versus.Files.New.Units = suites.Old.Units, suites.New.Units
	pairs = matchedOnly(pairs, &g.remarks)
	if least, most := timing.Estimate(pairs); len(pairs) > 0 {
		g.note(fmt.Sprintf("benchmarks to time: %d; that takes about %v more, or up to %v if they are noisy. To go faster, give a shorter -benchtime after --",
			len(pairs), least.Round(time.Second), most.Round(time.Second)))
	}
	for _, pair := range pairs {
		if b := pair.New; b.IgnoresN() {
			g.remarks.Warn(fmt.Sprintf("the work of %s does not grow with b.N, so its figures for an op mean nothing", b))
		} else if b.OpTime() < 1e-9 {
			g.remarks.Warn(fmt.Sprintf("%s takes under 1 ns an op; the compiler may have removed its work", b))
		}
	}
	return versus.Benchmarks(ctx, pairs)
}

// dropUnchanged takes out the packages that the edit cannot have changed.
func (g *goBenchmarks) dropUnchanged(ctx context.Context) error {
	for i, binary := range g.binaries.New {
		g.progress.show("comparing binaries", i, len(g.binaries.New))
		if !slices.ContainsFunc(g.binaries.Old, func(old *testbin.Binary) bool { return old.Package == binary.Package }) {
			continue
		}
		isSame, err := g.trees.SameTests(ctx, binary.Package)
		if err != nil {
			return err
		}
		if isSame && binary.HasBenchmarks(ctx) {
			g.remarks.Unchanged = append(g.remarks.Unchanged, binary.Package)
		}
	}
	g.binaries = results.MapPair(g.binaries, func(binaries []*testbin.Binary) []*testbin.Binary {
		return slices.DeleteFunc(binaries, func(b *testbin.Binary) bool { return slices.Contains(g.remarks.Unchanged, b.Package) })
	})
	return nil
}

// findBenchmarks makes the first ordinary runs, pairs their benchmarks, and refuses what they show cannot be measured.
func (g *goBenchmarks) findBenchmarks(ctx context.Context) (suites results.Pair[*testbin.Suite], pairs []results.Pair[*testbin.Benchmark], err error) {
	suites, err = testbin.NewSuites(ctx, g.binaries, g.progress.show)
	g.progress.Clear()
	if err != nil {
		return suites, nil, err
	}
	for _, skipped := range suites.New.Skipped {
		g.remarks.Warn(fmt.Sprintf("%s skipped itself, so it has no result", skipped))
	}
	g.remarks.Refuse(slices.Concat(suites.New.Refused, suites.Old.Refused)...)
	pairs = testbin.Match(suites)
	for _, pair := range pairs {
		if pair.New == nil && testbin.NowSkips(suites, pair.Old) {
			g.remarks.Refuse(fmt.Sprintf("%s ran on the old side, and has no result on the new", pair.Old))
		}
	}
	if len(suites.New.Benchmarks)+len(g.remarks.Refusals)+len(g.remarks.Unchanged) == 0 {
		packages := cmp.Or(strings.Join(g.goTest.Packages, " "), "this folder; ./... takes in the folders below")
		g.remarks.Refuse(fmt.Sprintf("no benchmark that matches %q gave a result in %s", g.goTest.Pattern, packages))
		err = g.warnAndExitStatus(&compare.Outcome{Remarks: g.remarks}, nil)
	}
	return suites, pairs, err
}

// eachToCount also counts a benchmark that is new, for the file of the new side's counts.
func (g *goBenchmarks) eachToCount(ctx context.Context, count func([]counts.Sides, countTables) error) error {
	_, pairs, err := g.findBenchmarks(ctx)
	if err != nil {
		return err
	}
	pairs = slices.DeleteFunc(pairs, func(pair results.Pair[*testbin.Benchmark]) bool {
		if pair.New == nil {
			g.remarks.OnlyOld = append(g.remarks.OnlyOld, pair.Old.String())
		}
		return pair.New == nil
	})
	subjects, refused, err := counts.BenchmarkSubjects(ctx, pairs, g.source, g.progress.show)
	if err != nil {
		return err
	}
	g.remarks.Refuse(refused...)
	return count(subjects, text.BenchmarkCounts)
}

func (g *goBenchmarks) countNotes(counted []counts.Sides) string {
	if g.source == counts.None || len(counted) == 0 {
		return ""
	}
	return text.CountedOps(counted)
}
