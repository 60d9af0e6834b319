package sample

import (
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
				g = CloseCall(random, problem, PatchworkSide(random, 24, 400), PatchworkSide(random, 24, 400))[i%2]
			}
			if !yield(g) {
				return
			}
		}
	}
}
