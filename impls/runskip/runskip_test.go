package runskip

import (
	"testing"

	"github.com/bfslab/bfslab/gen"
)

// A visit moves a lone cell 16 steps, or across one window, so without skipping
// these corridors of 45,000 cells take hundreds.
func TestCorridorsTakeFewVisits(t *testing.T) {
	series := gen.Series{Family: "corridor", Rows: 300, Cols: 300, Seed: 1}
	fire, _ := series.Fire(0)
	doors, _ := series.Doors(0)
	var s Solver
	s.Escape(fire)
	s.Treasure(doors)
	if race, flood := s.race.Visits(), s.flood.Visits(); min(race, flood) == 0 || max(race, flood) > 200 {
		t.Errorf("%d visits for Fire and %d for Doors", race, flood)
	}
}
