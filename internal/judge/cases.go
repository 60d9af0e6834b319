package judge

import (
	"bytes"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// A file is the cases of one run.
type file []grid.Grid

// mostCases is BAPC's limit for a file, which serves for the others too.
const mostCases = 100

// sides returns the least and most cells a side that the format's judge sends.
func sides(format gridio.Format) (least, most int) {
	if format == gridio.POJ {
		return 2, 19
	}
	return 1, 1000
}

// onlyOnce are the symbols of which POJ 2157 has at most one in a case: it speaks
// of the treasure, and of at most five doors, A to E.
const onlyOnce = "GABCDE"

// fair reports whether the format's judge could send g.
func fair(format gridio.Format, g grid.Grid) bool {
	least, most := sides(format)
	if min(g.Rows(), g.Cols()) < least || max(g.Rows(), g.Cols()) > most {
		return false
	}
	doors, isDoors := g.(*grid.Doors)
	if !isDoors {
		return true
	}
	isRepeated := func(symbol rune) bool { return bytes.Count(g.Cells(), []byte{byte(symbol)}) > 1 }
	return len(doors.Treasures()) == 1 && doors.KeylessDoors() == "" && !strings.ContainsFunc(onlyOnce, isRepeated)
}

// withoutRepeats keeps the first of each of onlyOnce that a search meets, and makes walls of the others.
func withoutRepeats(g grid.Grid) grid.Grid {
	doors, isDoors := g.(*grid.Doors)
	if !isDoors {
		return g
	}
	var fromStart spread.Field
	fromStart.Fill(spread.Shape{Rows: g.Rows(), Cols: g.Cols()}, g.Cells(), grid.DoorsWall, int32(doors.Start()))
	cells := bytes.Clone(g.Cells())
	for _, symbol := range []byte(onlyOnce) {
		kept := bytes.IndexByte(cells, symbol)
		if i := slices.IndexFunc(fromStart.Order, func(cell int32) bool { return cells[cell] == symbol }); i >= 0 {
			kept = int(fromStart.Order[i])
		}
		for cell := range cells {
			if cells[cell] == symbol && cell != kept {
				cells[cell] = grid.DoorsWall
			}
		}
	}
	return sample.Make(grid.ProblemDoors, g.Rows(), g.Cols(), cells)
}

// A stage is one kind of test. Its files are fixed in advance.
type stage struct {
	name  string
	files iter.Seq[file]
	large bool
}

func stages(format gridio.Format) []stage {
	var known []file
	for _, pitfall := range sample.Pitfalls(format.Problem()) {
		if fair(format, pitfall.Grid) {
			known = append(known, file{pitfall.Grid})
		}
	}
	all := []stage{{"known pitfalls", slices.Values(known), false}}
	if format.OneCase() {
		all = append(all, stage{"random small cases", inFiles(format, varied(randomCases(format, 1, 30_000, 12))), false})
	} else {
		all = append(all,
			stage{"random small cases", inFiles(format, randomCases(format, 1, 1200, 12)), false},
			stage{"files of several cases", inFiles(format, randomCases(format, 2, 3000, 19)), false})
	}
	return append(all, stage{"the largest cases", largest(format), format != gridio.POJ})
}

// inFiles puts as many cases in a file as the format allows.
func inFiles(format gridio.Format, cases file) iter.Seq[file] {
	if format.OneCase() {
		return slices.Chunk(cases, 1)
	}
	return slices.Chunk(cases, mostCases)
}

// randomCases returns n cases, of which three in four have sides of at most 6.
func randomCases(format gridio.Format, seed uint64, n, longest int) (cases file) {
	random := rand.New(rand.NewPCG(seed, 0))
	for len(cases) < n {
		from := min(1+len(cases)%8, 4)
		to := 6
		if random.IntN(4) == 0 {
			to = longest
		}
		rows := from + random.IntN(to-from+1)
		cols := from + random.IntN(to-from+1)
		g := sample.Scattered(random, format.Problem(), rows, cols)
		if format == gridio.POJ && random.IntN(2) == 0 {
			g = sample.Crowded(random, rows, cols)
		}
		g = withoutRepeats(g)
		if fair(format, g) {
			cases = append(cases, g)
		}
	}
	return cases
}

// stepsUp has cases of growing size between the small and the largest. They
// are sent only once a large case has failed, in the hope of a smaller failure.
func stepsUp(format gridio.Format) stage {
	return stage{files: func(yield func(file) bool) {
		_, most := sides(format)
		for side := gen.MinSide; side < most; side *= 2 {
			for _, g := range ofEveryFamily(format, side) {
				if !yield(file{g}) {
					return
				}
			}
		}
	}}
}

// ofEveryFamily returns a fair case of each family and ending that the format's problem has.
func ofEveryFamily(format gridio.Format, side int) (cases []grid.Grid) {
	const endings = 3
	for _, family := range gen.Families() {
		for index := range endings {
			g, err := gen.Series{Family: family.Name, Rows: side, Cols: side, Seed: 1}.Grid(format.Problem(), index)
			if err == nil && fair(format, g) {
				cases = append(cases, g)
			}
		}
	}
	return cases
}

// largest yields cases at the judge's limits: long answers, wide frontiers,
// very many fires, and the thinnest shapes.
func largest(format gridio.Format) iter.Seq[file] {
	least, most := sides(format)
	return func(yield func(file) bool) {
		for _, shape := range [][2]int{{least, most}, {most, least}, {3, most}, {most, 3}} {
			if !yield(file{lane(format.Problem(), shape[0], shape[1])}) {
				return
			}
		}
		for f := range timed(format) {
			if !yield(f) {
				return
			}
		}
	}
}

// lane is a straight way from the start to the far end of the grid.
func lane(problem grid.Problem, rows, cols int) grid.Grid {
	cells := bytes.Repeat([]byte{sample.Wall(problem)}, rows*cols)
	first := rows/2*cols + 1
	step := 1
	if rows > cols {
		first = cols + cols/2
		step = cols
	}
	last := first + (max(rows, cols)-2)*step
	for cell := first; cell <= last; cell += step {
		cells[cell] = grid.Floor
	}
	cells[first] = grid.Runner
	if problem == grid.ProblemDoors {
		cells[first] = grid.Start
		cells[last] = grid.Treasure
	}
	return sample.Make(problem, rows, cols, cells)
}

// timed yields the large files that --time also uses.
func timed(format gridio.Format) iter.Seq[file] {
	families := []string{"corridor", "dense", "open", "maze", "inferno"}
	cases := 1
	if format == gridio.POJ {
		families = []string{"corridor", "dense", "open", "maze", "rooms", "doorchain"}
		cases = mostCases
	}
	return func(yield func(file) bool) {
		for i, family := range families {
			if !yield(fileOfFamily(format, family, i, cases)) {
				return
			}
		}
	}
}

// fileOfFamily returns those that are fair among some of a family's largest cases, from number first on.
func fileOfFamily(format gridio.Format, family string, first, cases int) (f file) {
	_, most := sides(format)
	series := gen.Series{Family: family, Rows: most, Cols: most, Seed: 1}
	for index := range cases {
		g, _ := series.Grid(format.Problem(), first+index) // the families have grids of these sizes
		g = withoutRepeats(g)
		if fair(format, g) {
			f = append(f, g)
		}
	}
	return f
}
