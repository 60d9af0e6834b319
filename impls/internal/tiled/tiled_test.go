package tiled

import (
	"math/rand/v2"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

type engines struct {
	race  Race
	flood Flood
}

func (e *engines) solve(g grid.Grid, options Options) (got answer.Answer, decided bool) {
	if fire, ok := g.(*grid.Fire); ok {
		minutes, ok, decided := e.race.Escape(fire, options)
		return answer.Escape(minutes, ok), decided
	}
	found, decided := e.flood.Treasure(g.(*grid.Doors), options)
	return answer.Treasure(found), decided
}

var problems = []grid.Problem{grid.ProblemFire, grid.ProblemDoors}

// Skipping has more corner cases than the conformance kit has corridors for.
func TestSkippingChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var e engines
	for round := range 12_000 {
		g := sample.Tunnelled(random, problems[round%2], 3+random.IntN(250), 3+random.IntN(250))
		if got, _ := e.solve(g, Options{SkipRuns: true}); got != answer.Right(g) {
			t.Fatalf("round %d: got %v, want %v\n%s", round, got, answer.Right(g), sample.Text(g))
		}
	}
}

func (e *engines) Escape(g *grid.Fire) (int, bool) {
	got, _ := e.solve(g, Options{SkipRuns: true})
	return got.Minutes, got.OK
}

func (e *engines) Treasure(g *grid.Doors) bool {
	got, _ := e.solve(g, Options{SkipRuns: true})
	return got.OK
}

func TestStructuredGridsAtEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var e engines
	check := func(g grid.Grid, name string) {
		if got, err := answer.Guarded(&e, g); got != answer.Right(g) {
			t.Fatalf("%s: want %v, got %v (%v)\n%s", name, answer.Right(g), got, err, sample.Text(g))
		}
	}
	for side := 60; side <= 260; side++ {
		for i := range 2 * sample.Shapes {
			check(sample.Structured(random, problems[i%2], i/2, side, random.IntN(sample.Orientations)))
			check(sample.Loop(problems[i%2], side, i/2), "closed loop")
		}
	}
}

func TestOnlyThinFrontiersGiveUp(t *testing.T) {
	defer cpu.UsePortable()()
	var e engines
	for _, problem := range problems {
		for _, c := range []struct {
			family        string
			skip, decided bool
		}{
			{"open", false, true}, {"dense", true, true},
			{"corridor", false, false}, {"corridor", true, true}, // so skipping did happen
		} {
			g, err := gen.Series{Family: c.family, Rows: 600, Cols: 600, Seed: 1}.Grid(problem, 0)
			if err != nil {
				t.Fatal(err)
			}
			if _, decided := e.solve(g, Options{SkipRuns: c.skip, GiveUp: true}); decided != c.decided {
				t.Errorf("%s, %+v: decided = %v", problem, c, decided)
			}
		}
	}
}
