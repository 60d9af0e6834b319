package grid

import (
	"errors"

	"github.com/bfslab/bfslab/grid/internal/scan"
)

// The symbols of a Fire grid, beside Floor.
const (
	FireWall = '#'
	Runner   = 'J'
	Flame    = 'F'
)

var fireTerrain = scan.NewKnown(Floor, FireWall)

// Fire is a grid of UVa 11624. Each minute the fire spreads one cell, not
// through walls, and the runner takes one step. The fire wins a tie. Stepping
// off the grid from a border cell costs a minute.
type Fire struct {
	area
	start int
	fires []int32
}

// NewFire checks cells, which are row by row with exactly one Runner, and
// takes them over.
func NewFire(rows, cols int, cells []byte) (*Fire, error) {
	a, err := newArea(rows, cols, cells)
	if err != nil {
		return nil, err
	}
	start := -1
	var fires []int32
	for cell, symbol := range a.features(&fireTerrain) {
		switch {
		case symbol == Flame:
			fires = a.list(fires, cell)
		case symbol != Runner:
			return nil, a.unknownSymbol(cell, "# . J F")
		case start >= 0:
			return nil, a.errorAt(cell, "a second runner; a grid has exactly one J")
		default:
			start = cell
		}
	}
	if start < 0 {
		return nil, errors.New("the grid has no runner; it needs exactly one J")
	}
	return &Fire{a, start, fires}, nil
}

// Start returns the runner's cell.
func (g *Fire) Start() int { return g.start }

// Fires returns the cells that burn at the start, in order.
func (g *Fire) Fires() []int32 { return g.fires }

// OnBorder reports whether the grid can be left from cell.
func (g *Fire) OnBorder(cell int) bool {
	row, col := cell/g.cols, cell%g.cols
	return row == 0 || col == 0 || row == g.rows-1 || col == g.cols-1
}
