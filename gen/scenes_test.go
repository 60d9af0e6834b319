package gen

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/route"
)

var terrains = []string{"open", "sparse", "dense", "percolation", "rooms", "maze", "corridor", "walls40"}

func mustMake(t *testing.T, series Series, problem grid.Problem, index int) grid.Grid {
	t.Helper()
	g, err := series.Grid(problem, index)
	if err != nil {
		t.Fatalf("%+v case %d: %v", series, index, err)
	}
	return g
}

func TestWhatIsNearIsFiftyStepsAway(t *testing.T) {
	for _, terrain := range terrains {
		for index := range 12 {
			of := func(scene string, problem grid.Problem) grid.Grid {
				return mustMake(t, Series{Family: terrain + scene, Rows: 200, Cols: 200, Seed: 1}, problem, index)
			}
			if way := route.Treasure(of("-near", grid.ProblemDoors).(*grid.Doors)); len(way.Steps) != 50 {
				t.Errorf("%s-near case %d: the route is %q", terrain, index, way.Steps)
			}
			if exits, nearest := exitsOf(of("-exit", grid.ProblemFire).(*grid.Fire)); nearest != 50 {
				t.Errorf("%s-exit case %d: the nearest of %d exits is %d steps away", terrain, index, exits, nearest)
			}
			if way := route.Escape(of("-trapped", grid.ProblemFire).(*grid.Fire)); way.Escapes || way.WalledIn {
				t.Errorf("%s-trapped case %d: %+v", terrain, index, way)
			}
		}
	}
}

func TestASceneKeepsItsTerrain(t *testing.T) {
	walls := func(family string) []byte {
		g := mustMake(t, Series{Family: family, Rows: 60, Cols: 80, Seed: 3}, grid.ProblemDoors, 5)
		return bytes.Map(func(symbol rune) rune { return map[bool]rune{true: 'X', false: '.'}[symbol == grid.DoorsWall] }, g.Cells())
	}
	if !bytes.Equal(walls("dense"), walls("dense-many")) {
		t.Error("the walls differ")
	}
}

func TestEverySceneWorksAtEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, scene := range Scenes() {
		for _, terrain := range terrains {
			for index := range 100 {
				rows := MinSide + random.IntN(12)
				cols := MinSide + random.IntN(12)
				mustMake(t, Series{Family: terrain + "-" + scene.Name, Rows: rows, Cols: cols, Seed: random.Uint64()}, scene.Problem, index)
			}
		}
	}
}

// Like a family, a scene gives the same grid for good: never update these sums.
func TestScenesNeverChange(t *testing.T) {
	want := map[string]string{
		"near":     "b843edbf7684393d",
		"anywhere": "aff99cdd11fef761",
		"many":     "c09cec84849f0a2e",
		"doors":    "3248c05fda95a3ad",
		"exit":     "5569e3ad0f4bff7f",
		"trapped":  "074d05dd5dbb7c1f",
	}
	for _, scene := range Scenes() {
		sum := sha256.New()
		for index := range 36 {
			family := terrains[index%len(terrains)] + "-" + scene.Name
			series := Series{Family: family, Rows: 19 + 5*index, Cols: 160 - index, Seed: uint64(index / 12)}
			sum.Write(mustMake(t, series, scene.Problem, index).Cells())
		}
		if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want[scene.Name] {
			t.Errorf("%q: %q,", scene.Name, got)
		}
	}
}
