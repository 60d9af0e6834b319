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
			rows := 1 + random.IntN(200)
			cols := 1 + random.IntN(200)
			switch i % 8 {
			case 0:
				g = Scattered(random, problem, rows, cols)
			case 1:
				g = Loop(problem, 60+rows, random.IntN(Orientations))
			case 2, 3:
				g = Tunnelled(random, problem, rows, cols)
			case 4, 5:
				g, _ = Structured(random, problem, random.IntN(Shapes), 60+rows, random.IntN(Orientations))
			case 6:
				g = CloseCall(random, problem, 24+rows, 24+cols)[random.IntN(2)]
			default:
				rows = PatchworkSide(random, 24, 600)
				cols = PatchworkSide(random, 24, 600)
				g = furnish(random, problem, rows, cols, newPatchwork(random, rows, cols, Wall(problem)).cells)
			}
			if !yield(g) {
				return
			}
		}
	}
}
