package tiled

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/effort"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

type engines struct {
	race  Race
	flood Flood
}

var problems = []grid.Problem{grid.ProblemFire, grid.ProblemDoors}

// Skipping has more corner cases than the conformance kit has corridors for.
func TestSkippingChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var e engines
	for round := range effort.Of(12_000) {
		g := sample.Tunnelled(random, problems[round%2], 3+random.IntN(250), 3+random.IntN(250))
		if got := answer.From(&e, g); got != answer.Right(g) {
			t.Fatalf("round %d: got %v, want %v\n%s", round, got, answer.Right(g), sample.Text(g))
		}
	}
}

func (e *engines) Escape(g *grid.Fire) (int, bool) { return e.race.Escape(g, Options{SkipRuns: true}) }

// Treasure also searches with skipping from the first visit: a small grid is over before that would start.
func (e *engines) Treasure(g *grid.Doors) bool {
	usual := nearVisits
	nearVisits = 0
	found := e.flood.Treasure(g, Options{SkipRuns: true})
	nearVisits = usual
	if found != e.flood.Treasure(g, Options{SkipRuns: true}) {
		panic("skipping from the first visit changes the answer on\n" + sample.Text(g))
	}
	return found
}

func TestGridsOfEveryKind(t *testing.T) {
	var e engines
	for _, problem := range problems {
		for g := range sample.Mixed(rand.New(rand.NewPCG(1, 1)), problem, effort.Of(3000)) {
			if got := answer.From(&e, g); got != answer.Right(g) {
				t.Fatalf("got %v, want %v\n%s", got, answer.Right(g), sample.Text(g))
			}
		}
	}
}

func TestStructuredGridsAtEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var e engines
	check := func(g grid.Grid, name string) {
		if got, err := answer.Guarded(&e, g); got != answer.Right(g) {
			t.Fatalf("%s: want %v, got %v (%v)\n%s", name, answer.Right(g), got, err, sample.Text(g))
		}
	}
	for side := 60; side <= 260; side += 200 / effort.Of(200) {
		for i := range 2 * sample.Shapes {
			check(sample.Structured(random, problems[i%2], i/2, side, random.IntN(sample.Orientations)))
			check(sample.Loop(problems[i%2], side, i/2), "closed loop")
		}
	}
}

func TestAWalkerSoonLeavesAClosedLoop(t *testing.T) {
	const side, loopSide = 1000, 80
	for orientation := range sample.Orientations {
		loop := sample.Loop(grid.ProblemDoors, loopSide, orientation)
		cells := bytes.Repeat([]byte{grid.DoorsWall}, side*side)
		for y := range loopSide {
			copy(cells[y*side:], loop.Cells()[y*loopSide:][:loopSide])
		}
		var e engines
		if answer.From(&e, sample.Make(grid.ProblemDoors, side, side, cells)).OK || e.flood.corridors.walked() > 4*loopSide*loopSide {
			t.Errorf("orientation %d: %d steps", orientation, e.flood.corridors.walked())
		}
	}
}

func TestPackingFiresIsPlacingEach(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		rows, cols := 3+random.IntN(100), 3+random.IntN(100)
		cells := make([]byte, rows*cols)
		for i := range cells {
			cells[i] = ".......##F"[random.IntN(10)]
		}
		cells[0], cells[1+random.IntN(len(cells)-1)] = grid.Floor, 'J'
		g, err := grid.NewFire(rows, cols, cells)
		if err != nil {
			t.Fatal(err)
		}
		var packed, placed Race
		for _, r := range []*Race{&packed, &placed} {
			r.reset(g, g.Start(), 1)
			r.begin(Options{}, grid.FireWall)
			r.extend(span{0, r.bands}, func(band int) { r.source(band).Pack(r.blocks[band*r.across+1:], kernel.Floor, grid.Floor) })
		}
		packed.packFires()
		for _, cell := range g.Fires() {
			placed.start(fire, placed.pointOf(int(cell)))
		}
		if !slices.Equal(packed.blocks, placed.blocks) {
			t.Errorf("the planes of a %d×%d grid differ", rows, cols)
		}
	}
}
