package sample

import (
	"bytes"
	"iter"
	"math/rand/v2"

	"github.com/bfslab/bfslab/grid"
)

// Mixed yields n grids of every kind in turn, among them some in which wide and
// thin ground alternate.
func Mixed(random *rand.Rand, problem grid.Problem, n int) iter.Seq[grid.Grid] {
	return func(yield func(grid.Grid) bool) {
		for i := range n {
			var g grid.Grid
			switch rows, cols := 1+random.IntN(200), 1+random.IntN(200); i % 8 {
			case 0:
				g = Scattered(random, problem, rows, cols)
			case 1:
				g = Loop(problem, 60+rows, random.IntN(Orientations))
			case 2, 3:
				g = Tunnelled(random, problem, rows, cols)
			case 4, 5:
				g, _ = Structured(random, problem, random.IntN(Shapes), 60+rows, random.IntN(Orientations))
			default:
				scale := 1 + random.IntN(30)/29*2
				g = Patchwork(random, problem, scale*rows+2, scale*cols+2)
			}
			if !yield(g) {
				return
			}
		}
	}
}

// Patchwork returns a chain of rough halls, joined by corridors and channels.
func Patchwork(random *rand.Rand, problem grid.Problem, rows, cols int) grid.Grid {
	cells := bytes.Repeat([]byte{Wall(problem)}, rows*cols)
	dig := func(top, left, bottom, right, percent int) {
		for y := max(top, 1); y <= min(bottom, rows-2); y++ {
			for x := max(left, 1); x <= min(right, cols-2); x++ {
				if random.IntN(100) < percent {
					cells[y*cols+x] = grid.Floor
				}
			}
		}
	}
	y, x := random.IntN(rows), random.IntN(cols)
	for range 2 + random.IntN(10) {
		nextY, nextX, lanes, reach := random.IntN(rows), random.IntN(cols), max(random.IntN(7)-3, 0), random.IntN(1+(rows+cols)/8)
		dig(y-reach, x-reach, y+reach, x+reach, 60+random.IntN(50))
		dig(min(y, nextY), x, max(y, nextY), x+lanes, 100)
		dig(nextY, min(x, nextX), nextY+lanes, max(x, nextX), 100)
		y, x = nextY, nextX
	}
	dig(y, x, y, cols, 100)
	cells[y*cols+cols-1] = grid.Floor
	return furnish(random, problem, rows, cols, cells)
}
