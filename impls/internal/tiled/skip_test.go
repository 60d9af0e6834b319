package tiled

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/testenv"
)

// Bends next to the border, to doors in the walls and to each other are where
// a walker can go wrong.
func TestWindingCorridors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var e engines
	for round := range testenv.Of(3000) {
		g := winding(random, problems[round%2], 3+random.IntN(110), 3+random.IntN(110))
		if got := answer.From(&e, g); got != answer.Right(g) {
			t.Fatalf("round %d: got %v, want %v\n%s", round, got, answer.Right(g), sample.Text(g))
		}
	}
}

// A jump along the edge of a band that is not packed yet would miss a branch there.
func TestABranchIsSeenInEveryRow(t *testing.T) {
	const size = 200
	for y := 2; y < size-2; y++ {
		cells := bytes.Repeat([]byte{grid.DoorsWall}, size*size)
		for row := 1; row <= y; row++ {
			cells[row*size+1] = grid.Floor
		}
		copy(cells[y*size+1:], bytes.Repeat([]byte{grid.Floor}, size-2))
		cells[max(y-20, 1)*size+1], cells[(y+1)*size+150] = grid.Start, grid.Treasure
		if !answer.From(new(engines), sample.Make(grid.ProblemDoors, size, size, cells)).OK {
			t.Errorf("the treasure below row %d is missed", y)
		}
	}
}

// winding returns a grid that is one long corridor, with a few things in or beside it.
func winding(random *rand.Rand, problem grid.Problem, rows, cols int) grid.Grid {
	cells, path := bytes.Repeat([]byte{sample.Wall(problem)}, rows*cols), longPath(random, rows, cols)
	if problem == grid.ProblemDoors {
		for range random.IntN(3) * len(cells) / 8 {
			cells[random.IntN(len(cells))] = grid.FirstDoor + byte(random.IntN(grid.Letters))
		}
	}
	for _, at := range path {
		cells[at.y*cols+at.x] = grid.Floor
	}
	things := "FFJ"[random.IntN(3):]
	if problem == grid.ProblemDoors {
		things = "AaBbaGS"[random.IntN(6):]
	}
	for _, symbol := range []byte(things) {
		at := path[random.IntN(len(path))]
		at = at.plus(directions[random.IntN(4)], random.IntN(2))
		cells[min(max(at.y, 0), rows-1)*cols+min(max(at.x, 0), cols-1)] = symbol
	}
	return sample.Make(problem, rows, cols, cells)
}

// longPath digs a maze depth first, and returns its deepest path, which never touches itself.
func longPath(random *rand.Rand, rows, cols int) (deepest []point) {
	dug, stack := make([]bool, (rows+2)*(cols+2)), []point{{rows / 2, cols / 2}}
	cell := func(at point) *bool { return &dug[(at.y+1)*(cols+2)+at.x+1] }
	canDig := func(at, from point) bool {
		return at.y >= 0 && at.y < rows && at.x >= 0 && at.x < cols && !*cell(at) &&
			!slices.ContainsFunc(directions[:], func(d point) bool { return at.plus(d, 1) != from && *cell(at.plus(d, 1)) })
	}
	turnEvery, heading := 1<<random.IntN(6), 0
	for len(stack) > 0 {
		at, tries := stack[len(stack)-1], 0
		*cell(at) = true
		if random.IntN(turnEvery) == 0 {
			heading = random.IntN(4)
		}
		for ; tries < 4 && !canDig(at.plus(directions[heading], 1), at); tries++ {
			heading = (heading + 1) % 4
		}
		if tries < 4 {
			stack = append(stack, at.plus(directions[heading], 1))
			continue
		}
		if len(stack) > len(deepest) {
			deepest = append(deepest[:0], stack...)
		}
		stack = stack[:len(stack)-1]
	}
	return deepest
}

// A leg must end on any cell that has something other than floor or wall beside it.
func TestLegStopsBesideEverySymbol(t *testing.T) {
	const size, symbols = 21, "X.ABCDEaG"
	middle := point{size / 2, size / 2}
	for _, heading := range directions {
		across := point{heading.x, heading.y}
		for i := range len(symbols) * len(symbols) * len(symbols) {
			around := []byte{symbols[i%len(symbols)], symbols[i/len(symbols)%len(symbols)], symbols[i/len(symbols)/len(symbols)]}
			cells := bytes.Repeat([]byte{grid.DoorsWall}, size*size)
			put := func(d point, symbol byte) { cells[(middle.y+d.y)*size+middle.x+d.x] = symbol }
			put(point{}, grid.Floor)
			put(heading.reversed(), grid.Start)
			for j, d := range []point{heading, across, across.reversed()} {
				put(d, around[j])
			}
			var p corridors
			var packed planes
			packed.reset(sample.Make(grid.ProblemDoors, size, size, cells), 0, 0)
			p.begin(&packed, grid.DoorsWall)
			want := 1
			if bytes.Count(around, []byte{grid.DoorsWall}) == 2 && bytes.Contains(around, []byte{grid.Floor}) {
				want = 2
			}
			if _, steps, _ := p.leg(p.first.plus(middle, 1).plus(heading, -1), heading, size); steps != want {
				t.Fatalf("heading %v into a cell with %q around it: %d steps, want %d", heading, around, steps, want)
			}
		}
	}
}

// The sleeper wakes many times here, since a jump is never much longer than the
// race so far. With no wall behind it, it would also spread back each time.
func TestAWokenSleeperOnlyGoesOn(t *testing.T) {
	g, _ := gen.Series{Family: "corridor", Rows: 300, Cols: 300, Seed: 1}.Fire(0)
	var r Race
	minutes, _ := r.Escape(g, Options{SkipRuns: true})
	marked := 0
	for cell := range g.Cells() {
		if at := r.pointOf(cell); at.colour() == 0 && r.has(kernel.Seen+runner, at) {
			marked++
		}
	}
	// Between two jumps the runner takes a round, and marks 8 cells of colour 0.
	if t.Log(minutes, "minutes,", r.Work().Visits, "visits,", marked, "marks"); minutes < 8*1024 || marked > 9*r.Work().Visits/2 {
		t.Error("want a long race, and at most 4.5 of the runner's marks a visit")
	}
}

func TestOnlyAFrontOfTheSettledShapeSlides(t *testing.T) {
	const rows, cols = 5, 300
	cells := slices.Concat(bytes.Repeat([]byte("#"), cols), bytes.Repeat([]byte("."), 3*cols), bytes.Repeat([]byte("#"), cols))
	cells[2*cols+1] = grid.Runner
	for _, c := range []struct {
		columns [3]int // of the front, lane by lane
		slides  bool
	}{{[3]int{20, 21, 20}, true}, {[3]int{22, 21, 20}, true}, {[3]int{20, 23, 22}, false}, {[3]int{22, 21, 26}, false}} {
		var r Race
		r.setUp(sample.Make(grid.ProblemFire, rows, cols, cells).(*grid.Fire), Options{})
		r.packGrid(r.packStrip)
		var front []point
		for lane, column := range c.columns {
			at := r.pointOf((lane+1)*cols + column + 1)
			for back := 0; back < 10; back += 2 {
				r.set(kernel.Seen+runner, at.plus(point{0, -1}, back))
			}
			front = append(front, at)
		}
		if steps := r.channelAhead(front, point{0, 1}); steps > 0 != c.slides {
			t.Errorf("%+v: %d steps", c, steps)
		}
	}
}
