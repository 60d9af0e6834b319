package runskip

import (
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/impls/internal/tiled"
)

func TestSkippingSavesMostVisitsInACorridor(t *testing.T) {
	for index := range 3 { // horizontal, vertical and spiral
		series := gen.Series{Family: "corridor", Rows: 500, Cols: 500, Seed: 1}
		fire, _ := series.Fire(index)
		doors, _ := series.Doors(index)
		var s, plain Solver
		s.Escape(fire)
		s.Treasure(doors)
		plain.race.Escape(fire, tiled.Options{})
		plain.flood.Treasure(doors, tiled.Options{})
		if 3*s.race.Work().Visits > plain.race.Work().Visits || 3*s.flood.Work().Visits > plain.flood.Work().Visits {
			t.Errorf("case %d: %d visits for %d in Fire, and %d for %d in Doors", index, s.race.Work().Visits, plain.race.Work().Visits, s.flood.Work().Visits, plain.flood.Work().Visits)
		}
	}
}
