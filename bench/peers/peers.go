// Package peers times other people's searches on the lab's grids: four Go
// libraries, and a C++ program in the cpp folder. It is a separate module, so
// that the lab does not depend on them. scripts/peers.sh runs it.
package peers

import "github.com/bfslab/bfslab/grid"

// race is the rules of Fire, for a library's one breadth-first search from all
// the fires and then the runner. It lets the search stop as early as the lab's
// own solvers do, and offers it no cell twice.
type race struct {
	g       *grid.Fire
	owner   []byte // the grid, with each cell marked by who took it
	running int    // the runner's cells that are still in the library's queue
	exit    int    // -1 until the runner is at one
}

func (r *race) reset(g *grid.Fire) {
	r.g, r.owner, r.running, r.exit = g, append(r.owner[:0], g.Cells()...), 1, -1
}

func (r *race) over() bool { return r.exit >= 0 || r.running == 0 }

// expand calls found for each cell that is taken from the one at row and col.
func (r *race) expand(row, col int, found func(row, col int)) {
	rows, cols := r.g.Rows(), r.g.Cols()
	who := r.owner[row*cols+col]
	if who == grid.Runner {
		if r.running--; row == 0 || col == 0 || row == rows-1 || col == cols-1 {
			r.exit = row*cols + col
			return
		}
	}
	for _, step := range &[4][2]int{{-1, 0}, {0, -1}, {0, 1}, {1, 0}} {
		y, x := row+step[0], col+step[1]
		if y >= 0 && x >= 0 && y < rows && x < cols && r.owner[y*cols+x] == grid.Floor {
			if r.owner[y*cols+x] = who; who == grid.Runner {
				r.running++
			}
			found(y, x)
		}
	}
}
