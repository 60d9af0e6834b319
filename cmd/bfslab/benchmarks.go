package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/report/text"
)

// goBenchmarks is the target of --bench: the benchmarks of any Go packages.
type goBenchmarks struct {
	*measurement
	binaries benchfile.Pair[[]*testbin.Binary]
	// What the sides of each package differ in beside the code. It is found before any test has run, and may have written a file.
	differences map[*testbin.Binary][]string
}

func (g *goBenchmarks) prepare(ctx context.Context) (err error) {
	g.binaries, err = g.trees.TestBinaries(ctx, g.goTest, g.layout)
	if err != nil {
		return err
	}
	g.differences = map[*testbin.Binary][]string{}
	for _, binary := range g.binaries.New {
		g.differences[binary] = g.findDifferences(binary)
	}
	return nil
}

func (g *goBenchmarks) findDifferences(binary *testbin.Binary) (warnings []string) {
	if g.trees.TestsDiffer(binary.Dir) {
		warnings = append(warnings, fmt.Sprintf("the _test.go files or testdata of %s differ between the sides, "+
			"so a change may be theirs; --same-tests gives both sides the working tree's", binary.Package))
	}
	if missing := g.trees.MissingFiles(binary.Dir); missing != "" {
		warnings = append(warnings, fmt.Sprintf("the old side of %s lacks files that git ignores, such as %s; "+
			"if a benchmark reads them, move them under testdata, which both sides get", binary.Package, missing))
	}
	return warnings
}

func (g *goBenchmarks) time(ctx context.Context, versus *sampling.Versus) (*gate.Outcome, error) {
	if err := g.dropUnchanged(ctx); err != nil {
		return nil, err
	}
	suites, pairs, err := g.findBenchmarks(ctx)
	if err != nil {
		return nil, err
	}
	versus.Files.Old.Units, versus.Files.New.Units = suites.Old.Units, suites.New.Units
	pairs = matchedOnly(pairs, &g.remarks)
	for _, pair := range pairs {
		if b := pair.New; b.IgnoresN() {
			g.remarks.Warn(fmt.Sprintf("the work of %s does not grow with b.N, so its figures for an op mean nothing", b))
		} else if b.OpTime() < 1e-9 {
			g.remarks.Warn(fmt.Sprintf("%s takes under 1 ns an op; the compiler may have removed its work", b))
		}
	}
	versus.Progress = g.announceTime(versus.Progress)
	outcome, err := versus.Benchmarks(ctx, pairs)
	for _, effect := range versus.LayoutEffects {
		outcome.Warn(g.layoutWarning(effect))
	}
	return outcome, err
}

// announceTime returns a progress function that also says, the first time, how long the timing will take.
func (g *goBenchmarks) announceTime(progress func(sampling.Status)) func(sampling.Status) {
	var once sync.Once
	return func(status sampling.Status) {
		once.Do(func() {
			g.note(fmt.Sprintf("benchmarks to time: %d; that takes about %v more, or up to %v if they are noisy. "+
				"To go faster, give a shorter -benchtime after --", status.Rows, status.Least.Round(time.Second), status.Most.Round(time.Second)))
		})
		progress(status)
	}
}

// layoutWarning ends in the command that counts the benchmark, where there is one: count compares no settings.
func (g *goBenchmarks) layoutWarning(effect sampling.LayoutEffect) string {
	warning := fmt.Sprintf("layout alone moves %s by %.0f%%: new against old differs that much between layouts, and repeats in each",
		effect.Benchmark, 100*effect.Fraction)
	if len(g.env.Old)+len(g.env.New) > 0 {
		return warning
	}
	words := []string{"bfslab", "count", "--old", g.revision}
	if g.goTest.SameTests {
		words = append(words, "--same-tests")
	}
	words = append(words, "--bench", effect.Pattern())
	words = append(words, g.goTest.Packages...)
	if len(g.goTest.Flags) > 0 {
		words = slices.Concat(words, []string{"--"}, g.goTest.Flags)
	}
	for i, word := range words {
		words[i] = text.ShellWord(word)
	}
	return warning + ". Instructions are not affected: " + strings.Join(words, " ")
}

// dropUnchanged takes out the packages that the edit cannot have changed.
func (g *goBenchmarks) dropUnchanged(ctx context.Context) error {
	for i, binary := range g.binaries.New {
		g.progress.show("comparing binaries", i, len(g.binaries.New))
		if !slices.ContainsFunc(g.binaries.Old, func(old *testbin.Binary) bool { return old.Package == binary.Package }) {
			continue
		}
		isSame, err := g.trees.RunAlike(ctx, binary.Package)
		if err != nil {
			return err
		}
		if isSame && binary.HasBenchmarks(ctx) {
			g.remarks.Unchanged = append(g.remarks.Unchanged, binary.Package)
		}
	}
	g.binaries = benchfile.MapPair(g.binaries, func(binaries []*testbin.Binary) []*testbin.Binary {
		return slices.DeleteFunc(binaries, func(b *testbin.Binary) bool { return slices.Contains(g.remarks.Unchanged, b.Package) })
	})
	return nil
}

// findBenchmarks makes the first ordinary runs, pairs their benchmarks, and refuses what they show cannot be measured.
func (g *goBenchmarks) findBenchmarks(ctx context.Context) (suites benchfile.Pair[*testbin.Suite], pairs []benchfile.Pair[*testbin.Benchmark], err error) {
	suites, err = testbin.NewSuites(ctx, g.binaries, g.progress.show)
	g.progress.clear()
	if err != nil {
		return suites, nil, err
	}
	g.remarks.Refuse(slices.Concat(suites.New.Refused, suites.Old.Refused)...)
	pairs = g.refuseSkipped(suites, testbin.Match(suites))
	for _, b := range suites.New.Benchmarks {
		g.remarks.Warn(g.differences[b.Binary]...)
	}
	if len(suites.New.Benchmarks)+len(g.remarks.Refusals)+len(g.remarks.Unchanged) == 0 {
		packages := cmp.Or(strings.Join(g.goTest.Packages, " "), "this folder; packages follow the pattern, and ./... takes in the folders below")
		g.remarks.Refuse(fmt.Sprintf("no benchmark that matches %q gave a result in %s", g.goTest.Pattern, packages))
		return suites, pairs, g.warnAndExitStatus(&gate.Outcome{Remarks: g.remarks}, nil)
	}
	g.hasNothingToJudge, err = g.onlyAdds(ctx, suites)
	return suites, pairs, err
}

// onlyAdds reports whether every benchmark that is left is new, and runs no code that the edit has changed.
func (g *goBenchmarks) onlyAdds(ctx context.Context, suites benchfile.Pair[*testbin.Suite]) (bool, error) {
	if g.trees.Old == nil || len(suites.Old.Benchmarks) > 0 || len(suites.New.Skipped) > 0 {
		return false, nil
	}
	var packages []string
	for _, b := range suites.New.Benchmarks {
		packages = benchfile.AppendNew(packages, b.Package)
	}
	if len(packages) == 0 {
		return true, nil
	}
	hasChanged, err := g.trees.SharedCodeDiffers(ctx, packages)
	return !hasChanged, err
}

// refuseSkipped takes out the benchmarks that only one side skipped, which are neither added nor
// removed. One that both sides skip, as with -short, has no result under go test either, and gets a warning.
func (g *goBenchmarks) refuseSkipped(suites benchfile.Pair[*testbin.Suite], pairs []benchfile.Pair[*testbin.Benchmark]) (rest []benchfile.Pair[*testbin.Benchmark]) {
	for _, skipped := range suites.New.Skipped {
		g.remarks.Warn(fmt.Sprintf("%s skipped itself, so it has no result", skipped))
	}
	for _, pair := range pairs {
		switch {
		case pair.New == nil && suites.New.Skips(pair.Old, suites.Old):
			g.remarks.Refuse(fmt.Sprintf("%s is not judged: it ran on the old side, and was skipped on the new", pair.Old))
		case pair.Old == nil && suites.Old.Skips(pair.New, suites.New):
			g.remarks.Refuse(fmt.Sprintf("%s is not judged: it ran on the new side, and was skipped on the old", pair.New))
		default:
			rest = append(rest, pair)
		}
	}
	return rest
}

// eachToCount also counts a benchmark that is new, for the file of the new side's counts.
func (g *goBenchmarks) eachToCount(ctx context.Context, count func(countBatch) error) error {
	_, pairs, err := g.findBenchmarks(ctx)
	if err != nil {
		return err
	}
	pairs = slices.DeleteFunc(pairs, func(pair benchfile.Pair[*testbin.Benchmark]) bool {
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
	return count(countBatch{subjects: subjects, tables: text.BenchmarkCounts})
}

func (g *goBenchmarks) countNotes(counted []counts.Sides) string {
	if g.source == counts.None || len(counted) == 0 {
		return ""
	}
	return text.CountedOps(counted)
}
