package route_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/route"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/oracle"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

func ExampleEscape() {
	g, _ := grid.NewFire(4, 5, []byte("#####"+"#J..#"+"#.#.."+"#F###"))
	way := route.Escape(g)
	fmt.Println(way.Minutes(), way.Steps)
	// Output: 5 RRDR
}

func ExampleTreasure() {
	for _, cells := range []string{"GAS.a", "GASXa"} {
		g, _ := grid.NewDoors(1, 5, []byte(cells))
		way := route.Treasure(g)
		fmt.Println(way.Found, way.Steps+way.Reason())
	}
	// Output:
	// true RRLLLL
	// false door A stays locked (1 of 1 keys out of reach)
}

// replay finds a route through g, has the oracle replay it, and returns the answer.
func replay(t *testing.T, g grid.Grid, keylessOpen bool) (got answer.Answer) {
	var err error
	switch g := g.(type) {
	case *grid.Fire:
		way := route.Escape(g)
		if got = answer.Escape(way.Minutes(), way.Escapes); got.OK {
			err = oracle.ReplayEscape(g, way.Steps)
		}
	case *grid.Doors:
		way := route.Treasure(g)
		if got = answer.Treasure(way.Found); got.OK {
			err = oracle.ReplayTreasure(g, way.Steps, keylessOpen)
		}
		if len(way.Steps) >= 12*len(g.Cells()) {
			t.Errorf("%d steps on %d cells", len(way.Steps), len(g.Cells()))
		}
	}
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, sample.Text(g))
	}
	return got
}

func TestRoutesAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		rows, cols := 1+random.IntN(16), 1+random.IntN(16)
		check := func(g grid.Grid, keylessOpen bool, want answer.Answer) {
			if got := replay(t, g, keylessOpen); got != want || answer.Right(g) != want {
				t.Fatalf("got %v and %v, want %v\n%s", got, answer.Right(g), want, sample.Text(g))
			}
		}
		fire := sample.Scattered(random, grid.ProblemFire, rows, cols).(*grid.Fire)
		check(fire, false, answer.Escape(oracle.Escape(fire)))
		doors := sample.Crowded(random, rows, cols).(*grid.Doors)
		check(doors, false, answer.Treasure(oracle.Treasure(doors, false)))
		check(doors.WithKeylessOpen(), true, answer.Treasure(oracle.Treasure(doors, true)))
	}
}

func TestLargeRoutes(t *testing.T) {
	for _, family := range []string{"corridor", "maze"} {
		for _, problem := range []grid.Problem{grid.ProblemFire, grid.ProblemDoors} {
			g, err := gen.Series{Family: family, Rows: 1000, Cols: 1000, Seed: 1}.Grid(problem, 0)
			if err != nil || !replay(t, g, false).OK {
				t.Errorf("%s %s: no route, or %v", family, problem, err)
			}
		}
	}
}

func TestReasons(t *testing.T) {
	for cells, want := range map[string]string{"###" + "#J#" + "F##": "walled in", "#.F" + "#J#" + "###": "cut off by fire"} {
		if g, _ := grid.NewFire(3, 3, []byte(cells)); route.Escape(g).Reason() != want {
			t.Errorf("%s: got %q, want %q", cells, route.Escape(g).Reason(), want)
		}
	}
	for cells, want := range map[string]string{
		"S.a":      "the grid has no treasure",
		"SXG":      "the treasure is walled off",
		"GXAS":     "the treasure is walled off",
		"GBSaAaXa": "door B stays locked (the grid has no key for it)",
		"GASaBa":   "door A stays locked (1 of 2 keys out of reach); door B stays locked (the grid has no key for it)",
	} {
		if g, _ := grid.NewDoors(1, len(cells), []byte(cells)); route.Treasure(g).Reason() != want {
			t.Errorf("%s: got %q, want %q", cells, route.Treasure(g).Reason(), want)
		}
	}
}
