package bitboard

import (
	"reflect"
	"testing"

	"github.com/bfslab/bfslab/gen"
)

func TestASmallGridNeedsNoQueue(t *testing.T) {
	series := gen.Series{Family: "dense", Rows: 32, Cols: 32, Seed: 1}
	fire, _ := series.Fire(0)
	doors, _ := series.Doors(0)
	var s Solver
	s.Escape(fire)
	s.Treasure(doors)
	if !reflect.ValueOf(s).IsZero() {
		t.Error("singlepass has run")
	}
}
