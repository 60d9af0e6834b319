package abtest

import (
	"context"
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
)

// Benchmarks are the test binaries of some packages, on one side or on two.
type Benchmarks struct {
	sides    build.Sides
	command  build.BenchCommand
	progress func(stage string, done, total int)
	binaries oldnew.Pair[[]*testbin.Binary]
	// differences has warnings of what the sides of each package differ in beside
	// the code. They are found before any test has run, and may have written a file.
	differences map[*testbin.Binary][]string
}

// Prepare builds the test binaries in a layout. progress is told of the later steps.
func Prepare(ctx context.Context, sides build.Sides, command build.BenchCommand, layout int, progress func(stage string, done, total int)) (*Benchmarks, error) {
	binaries, err := sides.TestBinaries(ctx, command, layout)
	if err != nil {
		return nil, err
	}
	b := &Benchmarks{sides: sides, command: command, progress: progress, binaries: binaries, differences: map[*testbin.Binary][]string{}}
	for _, binary := range binaries.New {
		b.differences[binary] = findDifferences(sides, binary)
	}
	return b, nil
}

func findDifferences(sides build.Sides, binary *testbin.Binary) (warnings []string) {
	if sides.TestsDiffer(binary.Dir) {
		warnings = append(warnings, fmt.Sprintf("the _test.go files or testdata of %s differ between the sides, "+
			"so a change may be theirs; --same-tests gives both sides the working tree's", binary.Package))
	}
	if missing := sides.MissingFiles(binary.Dir); missing != "" {
		warnings = append(warnings, fmt.Sprintf("the old side of %s lacks files that git ignores, such as %s; "+
			"if a benchmark reads them, move them under testdata, which both sides get", binary.Package, missing))
	}
	return warnings
}

// Time times each benchmark's old code against its new. With an error, the outcome is that of the samples so far, or nil.
func (b *Benchmarks) Time(ctx context.Context, versus *sampling.Versus) (*gate.Outcome, error) {
	unchanged, err := b.unchangedPackages(ctx)
	if err != nil {
		return nil, err
	}
	f, err := b.find(ctx, unchanged)
	if err != nil {
		return nil, err
	}
	versus.Files.Old.Units = f.suites.Old.Units
	versus.Files.New.Units = f.suites.New.Units
	pairs := gate.KeepMatched(f.pairs, &f.remarks)
	for _, pair := range pairs {
		f.warnIfMeaningless(pair.New)
	}
	outcome, err := versus.Benchmarks(ctx, pairs)
	outcome.Add(f.remarks) // there is an outcome even with an error
	return outcome, err
}

// unchangedPackages returns the packages with benchmarks that the edit cannot have changed.
func (b *Benchmarks) unchangedPackages(ctx context.Context) (unchanged []string, err error) {
	for i, binary := range b.binaries.New {
		b.progress("comparing binaries", i, len(b.binaries.New))
		isSamePackage := func(old *testbin.Binary) bool { return old.Package == binary.Package }
		if !slices.ContainsFunc(b.binaries.Old, isSamePackage) {
			continue
		}
		runAlike, err := b.sides.RunAlike(ctx, binary.Package)
		if err != nil {
			return nil, err
		}
		if runAlike && binary.HasBenchmarks(ctx) {
			unchanged = append(unchanged, binary.Package)
		}
	}
	return unchanged, nil
}

// Subjects returns the benchmarks ready to be counted, and the remarks on those that are not.
// A benchmark that is new is among them, for the file of the new side's counts.
func (b *Benchmarks) Subjects(ctx context.Context, source counts.Source) ([]counts.Sides, gate.Remarks, error) {
	f, err := b.find(ctx, nil)
	if err != nil {
		return nil, gate.Remarks{}, err
	}
	var pairs []oldnew.Pair[*testbin.Benchmark]
	for _, pair := range f.pairs {
		if pair.New == nil {
			f.remarks.OnlyOld = append(f.remarks.OnlyOld, pair.Old.String())
		} else {
			pairs = append(pairs, pair)
		}
	}
	subjects, refused, err := counts.BenchmarkSubjects(ctx, pairs, source, b.progress)
	if err != nil {
		return nil, gate.Remarks{}, err
	}
	f.remarks.Refuse(refused...)
	return subjects, f.remarks, nil
}
