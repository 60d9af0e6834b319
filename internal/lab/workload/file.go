package workload

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
)

// FromFile returns the workloads for the grids that were read from path: the
// grids themselves, or for a map seeded scenarios of each of problems.
func FromFile(path string, grids []grid.Grid, problems []grid.Problem, seed uint64) ([]Spec, error) {
	if len(grids) == 0 {
		return nil, fmt.Errorf("%q holds no grid", path)
	}
	area := 0
	sum := crc32.NewIEEE()
	for _, g := range grids {
		area = max(area, len(g.Cells()))
		fmt.Fprintln(sum, g.Rows(), g.Cols())
		sum.Write(g.Cells())
	}
	side := int(math.Round(math.Sqrt(float64(area))))
	spec := Spec{Name: Name{Family: familyOf(path), Size: Square(side)}, Checksum: sum.Sum32()}
	terrain, isMap := grids[0].(*grid.Terrain)
	if !isMap {
		spec.Problem = grid.ProblemOf(grids[0])
		spec.Function = FunctionName(spec.Problem)
		if !slices.Contains(problems, spec.Problem) {
			return nil, fmt.Errorf("%q holds %s grids, not %s", path, spec.Problem, problems[0])
		}
		spec.Make = func() ([]grid.Grid, error) { return grids, nil }
		return []Spec{spec}, nil
	}
	var specs []Spec
	for _, problem := range problems {
		spec.Problem = problem
		spec.Function = FunctionName(problem)
		spec.Make = func() ([]grid.Grid, error) { return Cases(gen.Series{Map: terrain, Seed: seed}, problem) }
		specs = append(specs, spec)
	}
	return specs, nil
}

// IsGenerated reports whether a family is one of package gen's.
func IsGenerated(family string) bool {
	series := gen.Series{Family: family, Rows: gen.MinSide, Cols: gen.MinSide}
	return slices.ContainsFunc(Problems, func(problem grid.Problem) bool { return series.Check(problem) == nil })
}

// familyOf names a family after a file, in characters that are safe both in a
// benchmark's name and in a folder's. The name is never a generated family's.
func familyOf(path string) string {
	if path == "-" {
		return "stdin"
	}
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, filepath.Base(path))
	name = cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
	if IsGenerated(name) {
		name += "_file"
	}
	return name
}

// WallPercent returns the percentage in a family's name such as walls05.
func WallPercent(family string) (percent int, ok bool) {
	digits, found := strings.CutPrefix(family, "walls")
	number, err := strconv.ParseUint(digits, 10, 8)
	return int(number), found && err == nil
}

// Checksums identifies the grids that came from files, whose names do not tell them apart.
func Checksums(specs []Spec) string {
	var sums []string
	for _, spec := range specs {
		if spec.Checksum != 0 {
			sums = append(sums, fmt.Sprintf("%s:%08x", spec.Family, spec.Checksum))
		}
	}
	slices.Sort(sums)
	return strings.Join(slices.Compact(sums), ",")
}
