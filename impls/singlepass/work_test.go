package singlepass

import (
	"bytes"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/reference/spread"
	"github.com/bfslab/bfslab/internal/testenv"
)

// The benchmarks mean something only if the grids make a search work. The
// marks that singlepass leaves on its copy show how much of the floor it took.
func TestTerrainsGiveRealWork(t *testing.T) {
	testenv.Long(t)
	const side, cases = 1000, 4 // as in the benchmarks
	for _, family := range gen.Families() {
		if family.Stress {
			continue
		}
		t.Run(family.Name, func(t *testing.T) {
			t.Parallel()
			var s Solver
			var reach spread.Field
			reachable := func(g grid.Grid, start int) float64 {
				reach.Fill(spread.Shape{Rows: side, Cols: side}, g.Cells(), sample.Wall(grid.ProblemOf(g)), int32(start))
				return float64(len(reach.Order))
			}
			floorIn := func(cells []byte) float64 { return float64(bytes.Count(cells, []byte{grid.Floor})) }
			var race, runner, flood float64
			series := gen.Series{Family: family.Name, Rows: side, Cols: side, Seed: 1}
			for index := range cases {
				fire, err := series.Fire(index)
				if err != nil {
					t.Fatal(err)
				}
				s.Escape(fire)
				floor := reachable(fire, fire.Start())
				race += (floorIn(fire.Cells()) - floorIn(s.copy.Cells)) / floor / cases
				runner += float64(bytes.Count(s.copy.Cells, []byte{grid.Runner})) / floor / cases

				doors, err := series.Doors(index)
				if err != nil {
					t.Fatal(err)
				}
				s.Treasure(doors)
				flood += (floorIn(doors.Cells()) - floorIn(s.copy.Cells)) / reachable(doors, doors.Start()) / cases
			}
			t.Logf("share of the reachable floor: Fire %.2f, its runner %.2f, Doors %.2f", race, runner, flood)
			if race < 0.5 || runner < 0.2 || flood < 0.5 {
				t.Error("want at least 0.5, 0.2 and 0.5")
			}
		})
	}
}
