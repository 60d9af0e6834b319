package testbin

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"github.com/bfslab/bfslab/internal/results"
	"golang.org/x/perf/benchfmt"
)

// A Benchmark is one that has no sub-benchmarks. Its name lacks "Benchmark" and the GOMAXPROCS suffix.
type Benchmark struct{ Package, Name string }

func (b Benchmark) String() string { return b.Name + " pkg=" + b.Package }

// A Suite is the benchmarks that match a pattern, in some packages.
type Suite struct {
	Binaries   map[string]Binary // by package
	Benchmarks []Benchmark
	NoResult   []Benchmark // those that skip, or report no time
	Units      benchfmt.UnitMetadataMap
}

var skipLine = regexp.MustCompile(`--- SKIP: Benchmark(\S*)`)

// Add runs each matching benchmark of a binary once, which is the only way to find sub-benchmarks.
func (s *Suite) Add(ctx context.Context, binary Binary, pattern string) error {
	file, output, err := binary.run(ctx, pattern, 1, "-test.v")
	if err != nil {
		return err
	}
	if s.Binaries == nil {
		s.Binaries, s.Units = map[string]Binary{}, benchfmt.UnitMetadataMap{}
	}
	s.Binaries[binary.Package] = binary
	maps.Copy(s.Units, file.Units)
	for _, result := range file.Results {
		found := Benchmark{binary.Package, string(result.Name)}
		if results.Value(result, results.Time) > 0 {
			s.Benchmarks = results.AppendNew(s.Benchmarks, found)
		} else {
			s.NoResult = append(s.NoResult, found)
		}
	}
	for _, line := range skipLine.FindAllStringSubmatch(output, -1) {
		s.NoResult = append(s.NoResult, Benchmark{binary.Package, line[1]})
	}
	return nil
}

// Follow gives a package that newer lacks the name that it has there, and returns those
// moves. It has moved if one package that only newer has shares a benchmark's name with it.
func (s *Suite) Follow(newer *Suite) (moves [][2]string) {
	for _, b := range slices.Clone(s.Benchmarks) {
		binary, isHere := s.Binaries[b.Package]
		_, isKept := newer.Binaries[b.Package]
		namesakes := slices.DeleteFunc(slices.Clone(newer.Benchmarks), func(other Benchmark) bool {
			_, isOld := s.Binaries[other.Package]
			return isOld || other.Name != b.Name
		})
		if !isHere || isKept || len(namesakes) != 1 {
			continue
		}
		binary.Package = namesakes[0].Package
		delete(s.Binaries, b.Package)
		s.Binaries[binary.Package] = binary
		for i := range s.Benchmarks {
			if s.Benchmarks[i].Package == b.Package {
				s.Benchmarks[i].Package = binary.Package
			}
		}
		moves = append(moves, [2]string{b.Package, binary.Package})
	}
	return moves
}
