package sample

import (
	"bytes"
	"fmt"
	"math/rand/v2"

	"github.com/bfslab/bfslab/grid"
)

// A shape says where a square of n cells a side has floor, in passages w wide.
type shape struct {
	name    string
	isFloor func(y, x, n, w int) bool
}

// inset is how far a cell lies from the nearest side of a rectangle.
func inset(y, x, rows, cols int) int { return min(y, x, rows-1-y, cols-1-x) }

func abs(n int) int { return max(n, -n) }

// windingLoop goes to and fro down the square, and straight back up its left side.
func windingLoop(y, x, n, w int) bool {
	lane := y / (w + 1)
	inLane := y%(w+1) < w
	lanes := (n + 1) / (w + 1) &^ 1
	switch {
	case lane >= lanes || lane == lanes-1 && !inLane:
		return false
	case x <= w:
		return x < w || inLane && (lane == 0 || lane == lanes-1)
	}
	return Winding{Length: n - w - 1, Width: w, Period: w + 1}.IsFloor(y, x-w-1)
}

var shapes = []shape{
	{"closed loop", func(y, x, n, w int) bool { return inset(y, x, n, n) < w }},
	{"winding loop", windingLoop},
	{"figure of eight", func(y, x, n, w int) bool {
		half := (n + w) / 2
		return uint(inset(y, x, half, half)) < uint(w) || uint(inset(n-1-y, n-1-x, n-half+w, n-half+w)) < uint(w)
	}},
	{"spiral", func(y, x, n, w int) bool {
		return min(y, x+w+1, n-1-y, n-1-x)%(w+1) < w
	}},
	{"comb", func(y, x, n, w int) bool { return y < w || x%(w+1) < w }},
	{"loop with alcoves", func(y, x, n, w int) bool {
		depth := inset(y, x, n, n)
		return depth < w || depth == w && (y+x)%(n/4+2) == 0
	}},
	{"staircase", func(y, x, n, w int) bool { return uint(y-x) <= uint(w) }},
	{"closed staircase", func(y, x, n, w int) bool { return uint((n-1)/2-abs(y-n/2)-abs(x-n/2)) <= uint(w) }},
}

// Shapes is the number of shapes that Structured knows, and Orientations the
// ways to turn and mirror each.
const (
	Shapes       = 8
	Orientations = 8
)

// margin is the room around a shape, for an alcove, a wall and the border.
const margin = 3

// Structured returns a square grid of one regular shape, and its name. Random
// walls almost never close a long loop or repeat a bend, and these always do.
// The start and a few other things stand in the passages, or in alcoves beside them.
func Structured(random *rand.Rand, problem grid.Problem, shape, side, orientation int) (g grid.Grid, name string) {
	s := shapes[shape%Shapes]
	side = max(side, 2*margin+1)
	width := []int{1, 1, 1, 1, 2, 3, 5, 16}[random.IntN(8)]
	cells := bytes.Repeat([]byte{Wall(problem)}, side*side)
	passage := []int{}
	for cell := range cells {
		y, x := orient(cell/side, cell%side, side, orientation)
		isInShape := inset(y, x, side, side) >= margin && s.isFloor(y-margin, x-margin, side-2*margin, width)
		mayLackFloor := side < 4*width+9
		isFirstCorner := y == margin && x == margin
		if isInShape || mayLackFloor && isFirstCorner {
			cells[cell] = grid.Floor
			passage = append(passage, cell)
		}
	}
	place := func() int { return passage[random.IntN(len(passage))] }
	step := func() int { return []int{-side, side, -1, 1}[random.IntN(4)] }

	// With no goal at all a solver need not search, so the grid has a goal that is out of reach.
	goal := byte(grid.Floor)
	things := "FFFJ"[min(random.IntN(8), 3):]
	if problem == grid.ProblemDoors {
		goal = grid.Treasure
		things = "BbAAaaGS"[min(random.IntN(10), 7):]
	}
	cells[1] = goal
	if problem == grid.ProblemFire && len(things)+random.IntN(4) > 3 {
		cell := place()
		way := step()
		for inset(cell/side, cell%side, side, side) > 0 {
			cell += way
			cells[cell] = grid.Floor
		}
	}
	for _, symbol := range []byte(things) {
		cell := place()
		for range 4 {
			if beside := cell + step(); cells[beside] == Wall(problem) {
				cell = beside
				break
			}
		}
		cells[cell] = symbol
	}
	return Make(problem, side, side, cells), fmt.Sprintf("%s, %d wide, in orientation %d", s.name, width, orientation%Orientations)
}

// Loop returns a long, closed corridor with no junction, the start in an alcove beside
// it, and a goal out of reach. Whatever follows the corridor must notice by
// itself that it has come round.
func Loop(problem grid.Problem, side, orientation int) grid.Grid {
	goal := byte(grid.Floor)
	start := byte(grid.Runner)
	if problem == grid.ProblemDoors {
		goal = grid.Treasure
		start = grid.Start
	}
	cells := bytes.Repeat([]byte{Wall(problem)}, side*side)
	for cell := range cells {
		switch y, x := orient(cell/side, cell%side, side, orientation); {
		case inset(y, x, side, side) >= margin && windingLoop(y-margin, x-margin, side-2*margin, 1):
			cells[cell] = grid.Floor
		case y == margin-1 && x == margin+2:
			cells[cell] = start
		case y == 0 && x == 0:
			cells[cell] = goal
		}
	}
	return Make(problem, side, side, cells)
}

func orient(y, x, side, orientation int) (int, int) {
	if orientation&1 != 0 {
		y = side - 1 - y
	}
	if orientation&2 != 0 {
		x = side - 1 - x
	}
	if orientation&4 != 0 {
		return x, y
	}
	return y, x
}
