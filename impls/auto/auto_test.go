package auto

import (
	"bytes"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

// used names the solvers that hold buffers, which shows the way that auto went.
func used(s *Solver) (names string) {
	for field, solver := range reflect.ValueOf(*s).Fields() {
		if !solver.IsZero() {
			names += field.Name
		}
	}
	return names
}

func TestEveryChoice(t *testing.T) {
	generated := func(problem grid.Problem, family string, rows, cols int) grid.Grid {
		g, err := gen.Series{Family: family, Rows: rows, Cols: cols, Seed: 1}.Grid(problem, 0)
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
	const fire, doors = grid.ProblemFire, grid.ProblemDoors
	for name, c := range map[string]struct {
		grid             grid.Grid
		vector, portable string
	}{
		"small Fire":   {generated(fire, "maze", 32, 32), "", "branchFree"},
		"small Doors":  {generated(doors, "maze", 32, 32), "", "rows"},
		"rough Fire":   {generated(fire, "dense", 33, 33), "runSkip", "branchFree"},
		"rough Doors":  {generated(doors, "dense", 33, 33), "runSkip", "rows"},
		"narrow Fire":  {generated(fire, "dense", 11, 300), "queue", "queue"},
		"narrow Doors": {generated(doors, "dense", 300, 11), "queue", "queue"},
		"open ground":  {generated(fire, "open", 1000, 1000), "", ""},
		"a corridor":   {generated(fire, "corridor", 300, 300), "runSkip", "queue"},
		"many fires":   {generated(fire, "inferno", 300, 300), "runSkip", "runSkip"},
		"many keys":    {sample.Make(doors, 40, 40, []byte("SG"+strings.Repeat("a", 1598))), "queue", "queue"},
	} {
		check := func(set cpu.Set) {
			defer cpu.Use(set)()
			want := c.portable
			if cpu.Vectorised() {
				want = c.vector
			}
			var s Solver
			if got := answer.From(&s, c.grid); got != answer.Right(c.grid) || used(&s) != want {
				t.Errorf("%s, %s: got %v from %q, want %q", name, cpu.Name(), got, used(&s), want)
			}
		}
		for set := range cpu.Best + 1 {
			check(set)
		}
	}
}

func TestOnlyIrregularWallsAreRough(t *testing.T) {
	for family, want := range map[string]bool{"sparse": true, "dense": true, "maze": true, "walls02": false, "corridor": false} {
		for index := range 12 { // corridors take turns to be level, upright and spiral
			g, err := gen.Series{Family: family, Rows: 300, Cols: 300, Seed: 1}.Fire(index)
			if err != nil {
				t.Fatal(err)
			}
			if isRough(g) != want {
				t.Errorf("%s case %d: rough is %v", family, index, !want)
			}
		}
	}
}

func TestMemoryForAThinGrid(t *testing.T) {
	const rows, cols, most = 12, grid.MaxSide, 7
	cells := bytes.Repeat([]byte{grid.Floor}, rows*cols)
	cells[0] = grid.Start
	cells[len(cells)-1] = grid.Treasure
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	answer.From(new(Solver), sample.Make(grid.ProblemDoors, rows, cols, cells))
	runtime.ReadMemStats(&after)
	if perCell := 1 + float64(after.TotalAlloc-before.TotalAlloc)/rows/cols; perCell > most {
		t.Errorf("%.1f bytes a cell", perCell)
	}
}

// The count is of all that is allocated, so it holds whenever the collector runs.
func TestMemoryForACell(t *testing.T) {
	const side, most = 2000, 7
	for _, c := range []struct {
		problem grid.Problem
		filling string
	}{
		{grid.ProblemDoors, "a"}, {grid.ProblemDoors, "G"}, {grid.ProblemDoors, "A"}, {grid.ProblemDoors, "abcdeABCDE"},
		{grid.ProblemDoors, strings.Repeat("G", 200) + "aABCDE"}, {grid.ProblemFire, "F"}, {grid.ProblemFire, "F.."},
	} {
		maze, _ := gen.Series{Family: "maze", Rows: side / 4, Cols: side, Seed: 1}.Grid(c.problem, 2)
		cells := append(bytes.Clone(maze.Cells()), bytes.Repeat([]byte{sample.Wall(c.problem)}, side)...)
		cells = append(cells, strings.Repeat(c.filling, side*side/len(c.filling))...)[:side*side]
		measure := func(set cpu.Set) {
			defer cpu.Use(set)()
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			answer.From(new(Solver), sample.Make(c.problem, side, side, cells))
			runtime.ReadMemStats(&after)
			if perCell := 1 + float64(after.TotalAlloc-before.TotalAlloc)/side/side; perCell > most {
				t.Errorf("%.20q, %s: %.1f bytes a cell", c.filling, cpu.Name(), perCell)
			}
		}
		measure(cpu.Best)
		measure(cpu.Portable)
	}
}
