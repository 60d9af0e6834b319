package kernel

import (
	"math/bits"

	"github.com/bfslab/bfslab/internal/cpu"
)

// Strips is a grid in two planes of upright strips, TileCols wide, one after
// another. A word is a row of a strip.
type Strips struct {
	Floor []uint64
	Open  []uint64 // the floor that has not been reached
	Strip int      // words in a strip
}

// A flood's window is TileCols wide and has FloodRows. Its outermost cells are its rim.
const (
	FloodRows  = 2 * TileRows
	floodSteps = 10 // between two looks for growth
	insideRim  = 1<<63 - 2
)

// Flooded is the result of a flood.
type Flooded struct {
	// The open cells of the rim that it could reach: split words, and a bit for each row.
	Top, Bottom, Left, Right uint64
	Cells, Steps             int // gained, with the rim's, and taken
	Finished                 bool
}

// Cut returns the split word that starts 2*shift columns into left, and ends in right.
func Cut(left, right uint64, shift int) uint64 {
	kept := uint64(^uint32(0)>>(shift&31)) * (1<<32 + 1)
	return left>>(shift&31)&kept | right<<((32-shift)&63)&^kept
}

// Flood spreads from the floor that has been reached in a window of split words,
// which starts 2*shift columns into a word. It takes what it reaches inside the
// rim out of Open, and stops early after about the given steps.
func (s *Strips) Flood(word, shift, steps int, result *Flooded) {
	floor, open := s.Floor[word:][:s.Strip+FloodRows], s.Open[word:][:s.Strip+FloodRows]
	if cpu.Vectorised() {
		floodVector(&floor[0], &open[0], 8*s.Strip, shift, steps, result)
		return
	}
	var free [FloodRows]uint64
	var reached [1 + FloodRows + 1]uint64
	for y := range free {
		free[y] = Cut(open[y], open[s.Strip+y], shift)
		reached[y+1] = Cut(floor[y], floor[s.Strip+y], shift) &^ free[y]
	}
	var r Flooded
	// A sweep down the rows and up again counts as floodSteps.
	for ; r.Steps < steps && !r.Finished; r.Steps += floodSteps {
		r.Finished = true
		for i := range 2 * FloodRows {
			y := min(i, 2*FloodRows-1-i)
			row := reached[y+1]
			for more := (reached[y] | Beside(row) | reached[y+2]) & free[y] &^ row; more != 0; more = Beside(more) & free[y] &^ row {
				row, r.Finished = row|more, false
			}
			reached[y+1] = row
		}
	}
	r.Top, r.Bottom = reached[1]&free[0], reached[FloodRows]&free[FloodRows-1]
	for y := range free {
		gained := reached[y+1] & free[y]
		r.Left, r.Right, r.Cells = r.Left|gained&1<<y, r.Right|gained>>63<<y, r.Cells+bits.OnesCount64(gained)
		if gained &= insideRim; 0 < y && y < FloodRows-1 {
			if shift == 0 {
				open[y] &^= gained
			} else {
				open[y] &^= Cut(0, gained, 32-shift)
				open[s.Strip+y] &^= Cut(gained, 0, 32-shift)
			}
		}
	}
	*result = r
}
