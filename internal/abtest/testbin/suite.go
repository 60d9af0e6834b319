package testbin

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/lists"
	"golang.org/x/perf/benchfmt"
)

// A Suite is the benchmarks of one side, as the first ordinary run of each binary showed them.
type Suite struct {
	Benchmarks []*Benchmark
	Skipped    []Benchmark // each skipped itself, with any sub-benchmarks
	Refused    []string    // why some names cannot be judged, and so are not among the Benchmarks
	Units      benchfmt.UnitMetadataMap

	packages []string
}

// NewSuites makes the first ordinary run of each side's binaries, in turns.
func NewSuites(ctx context.Context, binaries oldnew.Pair[[]*Binary], progress func(what string, done, total int)) (oldnew.Pair[*Suite], error) {
	suites := oldnew.Pair[*Suite]{Old: &Suite{Units: benchfmt.UnitMetadataMap{}}, New: &Suite{Units: benchfmt.UnitMetadataMap{}}}
	order := slices.Concat(binaries.New, binaries.Old) // the new side's failures matter more
	slices.SortStableFunc(order, func(a, b *Binary) int { return cmp.Compare(a.Package, b.Package) })
	for done, binary := range order {
		progress("first runs", done, len(order))
		suite := suites.Old
		if slices.Contains(binaries.New, binary) {
			suite = suites.New
		}
		if err := suite.add(ctx, binary); err != nil {
			return suites, err
		}
	}
	return suites, nil
}

func (s *Suite) add(ctx context.Context, binary *Binary) error {
	began := time.Now()
	ordinary, err := binary.run(ctx)
	if err != nil {
		return err
	}
	binary.Wall = time.Since(began)
	s.packages = append(s.packages, binary.Package)
	maps.Copy(s.Units, binary.units)
	if len(ordinary.results) == 0 && !strings.Contains(ordinary.text, "PASS") {
		s.Skipped = append(s.Skipped, Benchmark{Binary: binary, Name: wholePackage})
	}

	// Only with -v does go test name what it skips.
	verbose := binary.list(ctx)
	for _, line := range skipLine.FindAllStringSubmatch(verbose.text, -1) {
		s.Skipped = append(s.Skipped, Benchmark{Binary: binary, Name: line[1]})
	}
	binary.procs = findProcs(ordinary, verbose)
	benchmarks := binary.benchmarksIn(ordinary)
	byName := map[string][]*Benchmark{}
	for _, b := range benchmarks {
		byName[b.Name] = append(byName[b.Name], b)
	}
	for _, b := range binary.benchmarksIn(verbose) {
		if byName[b.Name] == nil {
			s.Refused = append(s.Refused, b.Unsteady())
		} else {
			byName[b.Name][0].singleOp = b.OpTime()
		}
	}
	for _, b := range benchmarks {
		if len(byName[b.Name]) == 1 {
			s.Benchmarks = append(s.Benchmarks, b)
		} else {
			s.Refused = lists.AppendNew(s.Refused, fmt.Sprintf("%s: %s stands for more than one benchmark, as when a package "+
				"and its _test package both have it, or another name ends in a value of -cpu; rename one", b.Owner, b))
		}
	}
	return ctx.Err()
}

// wholePackage is the name under which a package is skipped, if it exits before its benchmarks.
const wholePackage = "TestMain"

var skipLine = regexp.MustCompile(`--- SKIP: Benchmark(\S*)`)

// list runs each benchmark for one op, with -v. A benchmark may fail at one op
// and not in an ordinary run, so a failure only leaves the printout without results.
func (b *Binary) list(ctx context.Context) printout {
	printed, _ := b.run(ctx, "-test.run=^$", "-test.benchtime=1x", "-test.v")
	return printed
}

// HasBenchmarks reports whether some benchmark matches the pattern, and none fails in a run of one op.
func (b *Binary) HasBenchmarks(ctx context.Context) bool { return len(b.list(ctx).results) > 0 }

// Unsteady says why a benchmark that is missing from some runs cannot be judged.
func (b *Benchmark) Unsteady() string {
	return fmt.Sprintf("%s: %s is not in every run, so its name changes from run to run, or it skips at times", b.Owner, b)
}

// Match pairs the old suite's benchmarks with the new suite's, as oldnew.Match does.
func Match(suites oldnew.Pair[*Suite]) []oldnew.Pair[*Benchmark] {
	identify := func(b *Benchmark) (name, pkg string) { return b.Name, b.Package }
	return oldnew.Match(suites.Old.Benchmarks, suites.New.Benchmarks, identify)
}

// Skips reports whether the suite skips a benchmark of the other side, or a benchmark that holds it. That is
// in the same package, or in a package that the other side lacks, between which it may have moved.
func (s *Suite) Skips(b *Benchmark, otherSide *Suite) bool {
	return slices.ContainsFunc(s.Skipped, func(skipped Benchmark) bool {
		isItsPlace := skipped.Package == b.Package || !slices.Contains(otherSide.packages, skipped.Package)
		holdsIt := skipped.Name == wholePackage || strings.HasPrefix(b.bareName+"/", skipped.Name+"/")
		return isItsPlace && holdsIt
	})
}
