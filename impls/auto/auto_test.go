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

// What an engine has done shows the way that auto went.
func TestEverySwitch(t *testing.T) {
	for _, c := range []struct {
		family            string
		side              int
		portable          bool
		engine, bits, own bool // own is singlepass
	}{
		{"maze", 32, false, false, false, false},
		{"dense", 33, false, false, false, true},
		{"dense", 300, false, true, true, false},
		{"maze", 300, false, true, true, false},
		{"dense", 19, true, false, false, true},
		{"dense", 127, true, false, false, true},
		{"dense", 500, true, true, true, false},
		{"corridor", 300, true, true, false, false},
	} {
		if !c.portable && (!cpu.Vectorised() || c.family == "maze" && cpu.Name() != "avx2") { // NEON is too slow for a maze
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
			race, flood := s.race.Work(), s.flood.Work()
			bits := race.Visits+flood.Visits+flood.Words > 20
			engine, own := bits || race.Steps+flood.Steps > 0, !reflect.ValueOf(s.queue).IsZero()
			if got != answer.Right(g) || engine != c.engine || bits != c.bits || own != c.own {
				t.Errorf("%s, %+v: got %v, %+v, %+v, singlepass %v", problem, c, got, race, flood, own)
			}
		}
	}
}

func TestOpenGroundNeedsNoSearch(t *testing.T) {
	for index := range 4 {
		g, _ := gen.Series{Family: "open", Rows: 1000, Cols: 1000, Seed: 1}.Fire(index)
		if s := new(Solver); answer.From(s, g) != answer.Right(g) || !reflect.ValueOf(*s).IsZero() {
			t.Errorf("case %d: %+v", index, s.race.Work())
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
