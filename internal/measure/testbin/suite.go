package testbin

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/measure/child"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/workload"
	"golang.org/x/perf/benchfmt"
)

// A Benchmark is one that has no sub-benchmarks, and the binary that it is in.
type Benchmark struct {
	Binary
	Name string // without "Benchmark" and the GOMAXPROCS suffix
}

func (b Benchmark) String() string { return b.Name + " pkg=" + b.Package }

// Run runs the benchmark for some ops, in a new process.
func (b Benchmark) Run(ctx context.Context, ops int) (*benchfmt.Result, error) {
	file, output, err := b.run(ctx, workload.Pattern("Benchmark"+b.Name), ops)
	if err != nil {
		return nil, err
	}
	for _, result := range file.Results {
		if string(result.Name) == b.Name && results.Value(result, results.Time) > 0 {
			return result, nil
		}
	}
	return nil, fmt.Errorf("%s: %s gave no time in a run of %d ops, so it skips at times, or its name changes: %w",
		b.Owner, b, ops, &child.ToolError{Output: output})
}

// A Suite is the benchmarks that match a pattern, in some packages.
type Suite struct {
	Benchmarks []*Benchmark
	NoResult   []Benchmark // those that skip, or report no time
	Units      benchfmt.UnitMetadataMap
	packages   []string
}

var skipLine = regexp.MustCompile(`--- SKIP: Benchmark(\S*)`)

// Add runs each matching benchmark of a binary once, which is the only way to find sub-benchmarks.
func (s *Suite) Add(ctx context.Context, binary Binary, pattern string) error {
	file, output, err := binary.run(ctx, pattern, 1, "-test.v")
	if err != nil {
		return err
	}
	s.packages = append(s.packages, binary.Package)
	maps.Copy(s.Units, file.Units)
	for _, found := range results.By(".fullname").Group(file) {
		benchmark := Benchmark{binary, found.Label()}
		if results.Value(found.Results[0], results.Time) > 0 {
			s.Benchmarks = append(s.Benchmarks, &benchmark)
			continue
		}
		// Package testing goes on while a benchmark panics, and can report no time and exit first.
		_, _, err = binary.run(ctx, workload.Pattern("Benchmark"+benchmark.Name), 2)
		if err != nil {
			return err
		}
		s.NoResult = append(s.NoResult, benchmark)
	}
	for _, line := range skipLine.FindAllStringSubmatch(output, -1) {
		s.NoResult = append(s.NoResult, Benchmark{binary, line[1]})
	}
	return nil
}

// Match pairs an old suite's benchmarks with a new one's, as results.Match does.
func Match(suites [2]Suite) [][2]*Benchmark {
	identify := func(b *Benchmark) (name, pkg string) { return b.Name, b.Package }
	return results.Match(suites[0].Benchmarks, suites[1].Benchmarks, identify)
}

// NowSkips reports whether the new suite skips an old benchmark, or one that holds it.
// That is in its own package, or in one that the old suite lacks, to which it may have moved.
func NowSkips(suites [2]Suite, old *Benchmark) bool {
	return slices.ContainsFunc(suites[1].NoResult, func(skipped Benchmark) bool {
		isItsPlace := skipped.Package == old.Package || !slices.Contains(suites[0].packages, skipped.Package)
		return isItsPlace && strings.HasPrefix(old.Name+"/", skipped.Name+"/")
	})
}
