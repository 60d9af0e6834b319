// Package sample makes random grids for finding bugs. Unlike the grids of
// package gen they are not promised to stay the same, and many are trivial.
//
// Walls at random almost never make a long loop, a tie or a repeated bend, and those are where solvers
// go wrong. So each kind of grid here aims at one kind of mistake:
//
//	Scattered, Crowded   borders, ties, and the order of keys and doors, in small grids
//	Tunnelled            corridors that cross and touch
//	Structured, Loop     long regular shapes, in every orientation (structured.go)
//	CloseCall            a single missed cell, which changes the answer (closecall.go)
//	Pitfalls             the mistakes that people really make (pitfalls.go)
//	Awkward              no mistake, but auto's worst times (awkward.go)
//
// Mixed yields the random kinds in turn.
package sample

import (
	"bytes"
	"math/rand/v2"

	"github.com/bfslab/bfslab/grid"
)

// Make returns the grid of a problem with the given cells, which must be valid.
func Make(problem grid.Problem, rows, cols int, cells []byte) grid.Grid {
	g, err := Try(problem, rows, cols, cells)
	if err != nil {
		panic(err)
	}
	return g
}

// Try is Make for cells that may be invalid.
func Try(problem grid.Problem, rows, cols int, cells []byte) (grid.Grid, error) {
	if problem == grid.ProblemFire {
		return grid.NewFire(rows, cols, cells)
	}
	return grid.NewDoors(rows, cols, cells)
}

// Wall returns a problem's wall symbol.
func Wall(problem grid.Problem) byte {
	if problem == grid.ProblemFire {
		return grid.FireWall
	}
	return grid.DoorsWall
}

// Text returns the rows of g, each ended by a line feed.
func Text(g grid.Grid) string {
	var text bytes.Buffer
	for cells := g.Cells(); len(cells) > 0; cells = cells[g.Cols():] {
		text.Write(cells[:g.Cols()])
		text.WriteByte('\n')
	}
	return text.String()
}

// Scattered returns a grid with walls at a random density. Its border is often
// closed but for a few gaps, which makes the search last.
func Scattered(random *rand.Rand, problem grid.Problem, rows, cols int) grid.Grid {
	cells := make([]byte, rows*cols)
	inside := random.IntN(45)
	gaps := 1 + random.IntN(2*(rows+cols))>>random.IntN(8)
	for i := range cells {
		cells[i] = grid.Floor
		var isWall bool
		switch {
		case min(rows, cols) <= 2: // it is all border
			isWall = random.IntN(100*max(rows, cols)) < 4*inside
		case inset(i/cols, i%cols, rows, cols) == 0:
			isWall = random.IntN(2*(rows+cols)) >= gaps
		default:
			isWall = random.IntN(100) < inside
		}
		if isWall {
			cells[i] = Wall(problem)
		}
	}
	return furnish(random, problem, rows, cols, cells)
}

// Tunnelled returns a grid of corridors, straight or stepped and narrow or wide,
// that cross and touch by chance.
func Tunnelled(random *rand.Rand, problem grid.Problem, rows, cols int) grid.Grid {
	cells := bytes.Repeat([]byte{Wall(problem)}, rows*cols)
	row := rows / 2
	col := cols / 2
	width := max(random.IntN(9)-3, 1)
	for leg := range 3 + random.IntN(24) {
		down := 1 - 2*random.IntN(2)
		right := 1 - 2*random.IntN(2)
		margin := min(random.IntN(8), 1)
		stepped := random.IntN(4) == 0
		tread := 1 + random.IntN(5)
		for i := range random.IntN(max(rows, cols)) + 1 {
			for dug := range width * width {
				cells[max(row-dug/width, min(margin, row))*cols+max(col-dug%width, min(margin, col))] = grid.Floor
			}
			nextRow := row + down
			nextCol := col
			goesAcross := leg%2 == 0
			if stepped {
				goesAcross = i/tread%2 == 0
			}
			if goesAcross {
				nextRow = row
				nextCol = col + right
			}
			if inset(nextRow, nextCol, rows, cols) < margin {
				break
			}
			row = nextRow
			col = nextCol
		}
	}
	return furnish(random, problem, rows, cols, cells)
}

// furnish places the start and a few other things, on floor where there is any.
func furnish(random *rand.Rand, problem grid.Problem, rows, cols int, cells []byte) grid.Grid {
	var floor []int
	for i, symbol := range cells {
		if symbol == grid.Floor {
			floor = append(floor, i)
		}
	}
	if len(floor) == 0 {
		floor = []int{0}
	}
	place := func(symbol byte, count int) {
		for range count {
			cells[floor[random.IntN(len(floor))]] = symbol
		}
	}
	crowd := 1
	if random.IntN(6) == 0 {
		crowd += len(floor) / 60
	}
	if problem == grid.ProblemFire {
		place(grid.Flame, random.IntN(4)*crowd)
		place(grid.Runner, 1)
		return Make(problem, rows, cols, cells)
	}
	for letter := range byte(grid.Letters) {
		if random.IntN(len(floor)+10) >= 10 {
			place(grid.FirstDoor+letter, random.IntN(3)*(crowd+len(floor)/200))
			place(grid.FirstKey+letter, random.IntN(4))
		}
	}
	place(grid.Treasure, []int{1, 1, 1, 1, 1, 2, 3, 0}[random.IntN(8)])
	place(grid.Start, 1)
	return Make(problem, rows, cols, cells)
}

// Crowded returns a Doors grid so full of keys and doors that their order matters.
func Crowded(random *rand.Rand, rows, cols int) grid.Grid {
	letters := random.Perm(grid.Letters)[:1+random.IntN(grid.Letters)]
	cells := make([]byte, rows*cols)
	for i := range cells {
		cells[i] = "..X"[random.IntN(3)]
	}
	for _, letter := range letters {
		for range 1 + random.IntN(1+len(cells)/6) {
			cells[random.IntN(len(cells))] = grid.FirstDoor + byte(letter)
		}
	}
	for _, letter := range letters {
		for range 1 + random.IntN(2) {
			cells[random.IntN(len(cells))] = grid.FirstKey + byte(letter)
		}
	}
	cells[random.IntN(len(cells))] = grid.Treasure
	cells[random.IntN(len(cells))] = grid.Start
	return Make(grid.ProblemDoors, rows, cols, cells)
}
