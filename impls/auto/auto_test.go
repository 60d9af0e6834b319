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

// An engine that has run holds buffers, which shows the way that auto went.
func TestEverySwitch(t *testing.T) {
	for _, c := range []struct {
		family       string
		side         int
		portable     bool
		tiles, queue bool
	}{
		{"maze", 32, false, false, false},
		{"open", 33, false, true, false},
		{"maze", 300, false, true, false},
		{"open", 19, true, false, true},
		{"open", 499, true, false, true},
		{"open", 500, true, true, false},
		{"corridor", 500, true, true, false},
		{"maze", 500, true, true, true},
	} {
		if !c.portable && !cpu.Vectorised() {
			continue
		}
		for _, problem := range []grid.Problem{grid.ProblemFire, grid.ProblemDoors} {
			g, err := gen.Series{Family: c.family, Rows: c.side, Cols: c.side, Seed: 1}.Grid(problem, 0)
			if err != nil {
				t.Fatal(err)
			}
			restore := func() {}
			if c.portable {
				restore = cpu.UsePortable()
			}
			var s Solver
			got := answer.From(&s, g)
			restore()
			tiles := !reflect.ValueOf(s.race).IsZero() || !reflect.ValueOf(s.flood).IsZero()
			if queue := !reflect.ValueOf(s.queue).IsZero(); got != answer.Right(g) || tiles != c.tiles || queue != c.queue {
				t.Errorf("%s, %+v: got %v, tiles %v, queue %v", problem, c, got, tiles, queue)
			}
		}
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
		measure := func() {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			answer.From(new(Solver), sample.Make(c.problem, side, side, cells))
			runtime.ReadMemStats(&after)
			if perCell := 1 + float64(after.TotalAlloc-before.TotalAlloc)/side/side; perCell > most {
				t.Errorf("%.20q, %s: %.1f bytes a cell", c.filling, cpu.Name(), perCell)
			}
		}
		measure()
		restore := cpu.UsePortable()
		measure()
		restore()
	}
}
