package measure

import (
	"cmp"
	"fmt"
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
	for _, g := range grids {
		area = max(area, len(g.Cells()))
	}
	family, size := familyOf(path), Square(int(math.Round(math.Sqrt(float64(area)))))
	terrain, isMap := grids[0].(*grid.Terrain)
	if !isMap {
		problem := grid.ProblemOf(grids[0])
		if !slices.Contains(problems, problem) {
			return nil, fmt.Errorf("%q holds %s grids, not %s", path, problem, problems[0])
		}
		return []Spec{{problem, family, size, false, func() ([]grid.Grid, error) { return grids, nil }}}, nil
	}
	var specs []Spec
	for _, problem := range problems {
		specs = append(specs, Spec{problem, family, size, false, func() ([]grid.Grid, error) {
			return Cases(gen.Series{Map: terrain, Seed: seed}, problem)
		}})
	}
	return specs, nil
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
	if slices.ContainsFunc(gen.Families(), func(f gen.Family) bool { return f.Name == name }) || WallsOf(name) >= 0 {
		name += "_file"
	}
	return name
}

// WallsOf returns the percentage in a family's name such as walls05, or -1.
func WallsOf(family string) int {
	digits, found := strings.CutPrefix(family, "walls")
	if percent, err := strconv.ParseUint(digits, 10, 8); found && err == nil {
		return int(percent)
	}
	return -1
}
