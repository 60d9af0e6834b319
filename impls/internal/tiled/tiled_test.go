package tiled

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/testenv"
)

type engines struct {
	race  Race
	flood Flood
	work  Work // of the last grid, with the usual settings
}

var problems = []grid.Problem{grid.ProblemFire, grid.ProblemDoors}

// Skipping has more corner cases than the conformance kit has corridors for.
func TestSkippingChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var e engines
	for round := range testenv.Of(12_000) {
		g := sample.Tunnelled(random, problems[round%2], 3+random.IntN(250), 3+random.IntN(250))
		if got := answer.From(&e, g); got != answer.Right(g) {
			t.Fatalf("round %d: got %v, want %v\n%s", round, got, answer.Right(g), sample.Text(g))
		}
	}
}

// shortWorks are the values with which every grid is also searched, a window at a time: the usual
// ones pack a small grid by whole bands. With the last, only a search that needs them all has all blocks packed.
var shortWorks = []int{0, 60, math.MaxInt32}

func (e *engines) Escape(g *grid.Fire) (minutes int, ok bool) {
	minutes, ok = e.race.Escape(g, Options{SkipRuns: true})
	e.work = e.race.Work()
	defer change(&narrowBand, 0)()
	defer change(&shortWork, 0)()
	for _, shortWork = range shortWorks {
		litter(e.race.blocks)
		if answer.Escape(e.race.Escape(g, Options{SkipRuns: true})) != answer.Escape(minutes, ok) {
			panic("the order of packing changes the answer on\n" + sample.Text(g))
		}
	}
	return minutes, ok
}

// Treasure also skips as early as it can: a small grid is over before that would start.
func (e *engines) Treasure(g *grid.Doors) bool {
	found := e.flood.Treasure(g, Options{SkipRuns: true})
	e.work = e.flood.Work()
	defer change(&nearVisits, 0)()
	defer change(&narrowBand, 0)()
	defer change(&shortWork, 0)()
	for _, shortWork = range shortWorks {
		litter(e.flood.blocks)
		if e.flood.Treasure(g, Options{SkipRuns: true}) != found {
			panic("the order of packing, or skipping early, changes the answer on\n" + sample.Text(g))
		}
	}
	return found
}

func change(setting *int, value int) (restore func()) {
	usual := *setting
	*setting = value
	return func() { *setting = usual }
}

// litter sets every bit of an engine's memory, so that a search goes wrong if it reads a block before packing it.
func litter(blocks []kernel.Block) {
	full := kernel.Plane(slices.Repeat([]uint16{math.MaxUint16}, side))
	blocks = blocks[:cap(blocks)]
	for i := range blocks {
		blocks[i] = kernel.Block{full, full, full, full}
	}
}

func TestGridsOfEveryKind(t *testing.T) {
	var e engines
	for _, problem := range problems {
		for g := range sample.Mixed(rand.New(rand.NewPCG(1, 1)), problem, testenv.Of(3000)) {
			if got := answer.From(&e, g); got != answer.Right(g) {
				t.Fatalf("got %v, want %v\n%s", got, answer.Right(g), sample.Text(g))
			}
		}
	}
}

// One cell decides a close call. The engines are used again and again, on grids of changing shape.
func TestCloseCallsOfChangingShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var e engines
	for round := range testenv.Of(400) {
		rows := sample.PatchworkSide(random, 24, 600)
		cols := sample.PatchworkSide(random, 24, 600)
		for _, g := range sample.CloseCall(random, problems[round%2], rows, cols) {
			if got := answer.From(&e, g); got != answer.Right(g) {
				t.Fatalf("round %d: got %v, want %v\n%s", round, got, answer.Right(g), sample.Text(g))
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
	for side := 60; side <= 260; side += 200 / testenv.Of(200) {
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
		var f Flood
		found := f.Treasure(sample.Make(grid.ProblemDoors, side, side, cells).(*grid.Doors), Options{SkipRuns: true})
		if steps := f.corridors.walked(); found || steps == 0 || steps > 4*loopSide*loopSide {
			t.Errorf("orientation %d: %d steps", orientation, steps)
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
			r.packGrid(func(s strip) { r.textOf(s.band).Pack(r.blocksOf(s), s.left-1, kernel.Floor, grid.Floor) })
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
