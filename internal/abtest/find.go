package abtest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/lists"
)

// found is what the first ordinary runs have shown.
type found struct {
	suites  oldnew.Pair[*testbin.Suite]
	pairs   []oldnew.Pair[*testbin.Benchmark] // a benchmark that was added or removed is paired with nil
	remarks gate.Remarks
}

// A NoBenchmarksError says that the pattern matched nothing that gave a result. Its Remarks may say why.
type NoBenchmarksError struct{ gate.Remarks }

func (e *NoBenchmarksError) Error() string { return strings.Join(e.Refusals, "; ") }

// find makes the first ordinary run of each package that is not unchanged. It pairs
// their benchmarks, and refuses those that the runs show cannot be measured.
func (b *Benchmarks) find(ctx context.Context, unchanged []string) (*found, error) {
	mayHaveChanged := func(binary *testbin.Binary) bool { return !slices.Contains(unchanged, binary.Package) }
	binaries := oldnew.Pair[[]*testbin.Binary]{
		Old: lists.Filter(b.binaries.Old, mayHaveChanged),
		New: lists.Filter(b.binaries.New, mayHaveChanged),
	}
	suites, err := testbin.NewSuites(ctx, binaries, b.progress)
	if err != nil {
		return nil, err
	}
	f := &found{suites: suites, remarks: gate.Remarks{Unchanged: unchanged}}
	f.remarks.Refuse(suites.New.Refused...)
	f.remarks.Refuse(suites.Old.Refused...)
	f.pairs = f.refuseSkipped(testbin.Match(suites))
	for _, benchmark := range suites.New.Benchmarks {
		f.remarks.Warn(b.differences[benchmark.Binary]...)
	}

	hasAnythingToSay := len(suites.New.Benchmarks) > 0 || len(f.remarks.Refusals) > 0 || len(unchanged) > 0
	if !hasAnythingToSay {
		packages := cmp.Or(strings.Join(b.command.Packages, " "), "this folder; packages follow the pattern, and ./... takes in the folders below")
		f.remarks.Refuse(fmt.Sprintf("no benchmark that matches %q gave a result in %s", b.command.Pattern, packages))
		return nil, &NoBenchmarksError{f.remarks}
	}
	f.remarks.NothingToJudge, err = b.onlyAdds(ctx, suites)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// onlyAdds reports whether every benchmark that is left is new, and runs no code that the edit has changed.
func (b *Benchmarks) onlyAdds(ctx context.Context, suites oldnew.Pair[*testbin.Suite]) (bool, error) {
	areAllNew := len(suites.Old.Benchmarks) == 0 && len(suites.New.Skipped) == 0
	if !b.sides.Compares() || !areAllNew {
		return false, nil
	}
	var packages []string
	for _, benchmark := range suites.New.Benchmarks {
		packages = lists.AppendNew(packages, benchmark.Package)
	}
	if len(packages) == 0 {
		return true, nil
	}
	hasChanged, err := b.sides.SharedCodeDiffers(ctx, packages)
	return !hasChanged, err
}

// refuseSkipped takes out the benchmarks that only one side skipped, which are neither added nor
// removed. One that both sides skip, as with -short, has no result under go test either, and gets a warning.
func (f *found) refuseSkipped(pairs []oldnew.Pair[*testbin.Benchmark]) (rest []oldnew.Pair[*testbin.Benchmark]) {
	for _, skipped := range f.suites.New.Skipped {
		f.remarks.Warn(fmt.Sprintf("%s skipped itself, so it has no result", skipped))
	}
	for _, pair := range pairs {
		switch {
		case pair.New == nil && f.suites.New.Skips(pair.Old, f.suites.Old):
			f.remarks.Refuse(fmt.Sprintf("%s is not judged: it ran on the old side, and was skipped on the new", pair.Old))
		case pair.Old == nil && f.suites.Old.Skips(pair.New, f.suites.New):
			f.remarks.Refuse(fmt.Sprintf("%s is not judged: it ran on the new side, and was skipped on the old", pair.New))
		default:
			rest = append(rest, pair)
		}
	}
	return rest
}

// warnIfMeaningless warns of a benchmark that probably does not measure what its author meant.
func (f *found) warnIfMeaningless(b *testbin.Benchmark) {
	if b.IgnoresN() {
		f.remarks.Warn(fmt.Sprintf("the work of %s does not grow with b.N, so its figures for an op mean nothing", b))
	} else if b.OpTime() < 1e-9 {
		f.remarks.Warn(fmt.Sprintf("%s takes under 1 ns an op; the compiler may have removed its work", b))
	}
}
