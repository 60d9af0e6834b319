package judge

import (
	"bytes"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/pitfalls"
	"github.com/bfslab/bfslab/internal/sample"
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

// fair reports whether the format's judge could send g.
func fair(format gridio.Format, g grid.Grid) bool {
	least, most := sides(format)
	doors, isDoors := g.(*grid.Doors)
	return min(g.Rows(), g.Cols()) >= least && max(g.Rows(), g.Cols()) <= most && (!isDoors || doors.KeylessDoors() == "")
}

// A stage is one kind of test.
type stage struct {
	name  string
	files iter.Seq[file]
	// endless says that there are more files than a slow program has time for.
	endless bool
	large   bool
}

func stages(format gridio.Format) []stage {
	random := rand.New(rand.NewPCG(1, 0))
	least, most := sides(format)
	randomCase := func(from, to int) grid.Grid {
		for {
			rows, cols := from+random.IntN(to-from+1), from+random.IntN(to-from+1)
			g := sample.Scattered(random, format.Problem(), rows, cols)
			if format == gridio.POJ && random.IntN(2) == 0 {
				g = sample.Crowded(random, rows, cols)
			}
			if fair(format, g) {
				return g
			}
		}
	}
	randomFiles := func(files, cases int, sideRange func(i int) (from, to int)) iter.Seq[file] {
		return func(yield func(file) bool) {
			for i := range files {
				f := make(file, cases)
				for j := range f {
					f[j] = randomCase(sideRange(i))
				}
				if !yield(f) {
					return
				}
			}
		}
	}

	var known []file
	for _, pitfall := range pitfalls.For(format.Problem()) {
		if fair(format, pitfall.Grid) {
			known = append(known, file{pitfall.Grid})
		}
	}
	singles := 200
	if format.OneCase() {
		singles = 1200
	}
	all := []stage{
		{"known pitfalls", slices.Values(known), false, false},
		{"random small cases", randomFiles(singles, 1, func(i int) (int, int) { return max(least, min(i%8, 4)), 6 + i%16/12*6 }), true, false},
	}
	if !format.OneCase() {
		all = append(all, stage{"files of several cases", randomFiles(60, mostCases, func(i int) (int, int) { return max(least, i%4), min(5+i%6*i/12, most) }), true, false})
	}
	return append(all, stage{"the largest cases", largest(format), false, format != gridio.POJ})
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
	first, step := rows/2*cols+1, 1
	if rows > cols {
		first, step = cols+cols/2, cols
	}
	last := first + (max(rows, cols)-2)*step
	for cell := first; cell <= last; cell += step {
		cells[cell] = grid.Floor
	}
	if cells[first] = grid.Runner; problem == grid.ProblemDoors {
		cells[first], cells[last] = grid.Start, grid.Treasure
	}
	return sample.Make(problem, rows, cols, cells)
}

// timed yields the large files that --time also uses.
func timed(format gridio.Format) iter.Seq[file] {
	_, most := sides(format)
	families, cases := []string{"corridor", "dense", "open", "maze", "inferno"}, 1
	if format == gridio.POJ {
		families, cases = []string{"corridor", "dense", "open", "maze", "rooms", "doorchain"}, mostCases
	}
	return func(yield func(file) bool) {
		for i, family := range families {
			var f file
			for index := range cases {
				// The families have grids of these sizes, so there is no error.
				g, _ := gen.Series{Family: family, Rows: most, Cols: most, Seed: 1}.Grid(format.Problem(), i+index)
				if fair(format, g) {
					f = append(f, g)
				}
			}
			if !yield(f) {
				return
			}
		}
	}
}
