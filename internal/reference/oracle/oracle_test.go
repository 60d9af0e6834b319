package oracle

import (
	"strings"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

func TestKnownAnswers(t *testing.T) {
	oracle := answer.Half{Fire: Escape, Doors: func(g *grid.Doors) bool { return Treasure(g, false) }}
	all := append(sample.Pitfalls(grid.ProblemFire), sample.Pitfalls(grid.ProblemDoors)...)
	for _, pitfall := range all {
		if got := answer.From(oracle, pitfall.Grid).String(); got != pitfall.Answer {
			t.Errorf("%s: got %s, want %s", pitfall.Name, got, pitfall.Answer)
		}
	}
	if len(all) != 29 {
		t.Errorf("%d pitfalls, want 29", len(all))
	}
}

func TestBadRoutesAreRefused(t *testing.T) {
	fire, _ := grid.NewFire(4, 5, []byte("#####"+"#J..#"+"#.#.."+"#F###"))
	doors, _ := grid.NewDoors(1, 7, []byte("GASaBaX"))
	for want, err := range map[string]error{
		"into a wall":     ReplayEscape(fire, "U"),
		"into the fire":   ReplayEscape(fire, "D"),
		"not end on the":  ReplayEscape(fire, "RR"),
		"leaves the grid": ReplayEscape(fire, "RRDRR"),
		"not one of":      ReplayEscape(fire, "r"),
		"locked door A":   ReplayTreasure(doors, "RLRLLL", true),
		"locked door B":   ReplayTreasure(doors, "RR", false),
		"step 4 runs":     ReplayTreasure(doors, "RRRR", true),
		"on a treasure":   ReplayTreasure(doors, "R", true),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
