package sample

import (
	"bytes"
	"math"
	"math/rand/v2"

	"github.com/bfslab/bfslab/grid"
)

// PatchworkSide returns a length from least to most. Half are within 2 of a
// multiple of 32, where a bit-parallel solver's words and tiles end.
func PatchworkSide(random *rand.Rand, least, most int) int {
	side := logUniform(random, least, most)
	if random.IntN(2) == 0 {
		side = (side+16)/32*32 - 2 + random.IntN(5)
	}
	return min(max(side, least), most)
}

// logUniform returns a number from least to most, with every magnitude as likely.
func logUniform(random *rand.Rand, least, most int) int {
	return int(float64(least) * math.Pow(float64(most+1)/float64(least), random.Float64()))
}

// A patchwork is a closed grid of many terrains with thin walls between them,
// in which a frontier narrows and widens many times.
type patchwork struct {
	random     *rand.Rand
	rows, cols int
	cells      []byte
	doorways   []int // the gaps in the thin walls
}

// A patch is a rectangle of a patchwork.
type patch struct{ top, left, rows, cols int }

func newPatchwork(random *rand.Rand, rows, cols int, wall byte) *patchwork {
	p := &patchwork{random: random, rows: rows, cols: cols, cells: bytes.Repeat([]byte{wall}, rows*cols)}
	p.divide(patch{1, 1, rows - 2, cols - 2}, 1+random.IntN(5))
	return p
}

// divide cuts r in two across its longer side, depth times over, and fills each piece.
func (p *patchwork) divide(r patch, depth int) {
	const leastSide = 5
	length := max(r.rows, r.cols)
	if depth == 0 || length <= 2*leastSide {
		p.fill(r)
		return
	}
	cut := leastSide + p.random.IntN(length-2*leastSide)
	first := r
	second := r
	along := 1
	across := p.cols
	wallLength := r.cols // the steps along the new wall and through it
	if r.rows > r.cols {
		first.rows = cut
		second.top = r.top + cut + 1
		second.rows = r.rows - cut - 1
	} else {
		first.cols = cut
		second.left = r.left + cut + 1
		second.cols = r.cols - cut - 1
		along = p.cols
		across = 1
		wallLength = r.rows
	}
	p.divide(first, depth-1)
	p.divide(second, depth-1)
	for range logUniform(p.random, 2, wallLength/2) {
		gap := r.top*p.cols + r.left + cut*across + p.random.IntN(wallLength)*along
		for step := -3; step <= 3; step++ {
			p.cells[gap+step*across] = grid.Floor
		}
		p.doorways = append(p.doorways, gap)
	}
}

// fill gives r one terrain, in any orientation.
func (p *patchwork) fill(r patch) {
	rows := r.rows
	cols := r.cols
	turned := p.random.IntN(2) == 0
	if turned {
		rows, cols = cols, rows
	}
	isFloor := p.terrain(cols)
	for y := range rows {
		for x := range cols {
			cell := (r.top+y)*p.cols + r.left + x
			if turned {
				cell = (r.top+x)*p.cols + r.left + y
			}
			if isFloor(y, x) {
				p.cells[cell] = grid.Floor
			}
		}
	}
}

// terrain returns a rule for where a patch of some width has floor.
func (p *patchwork) terrain(cols int) func(y, x int) bool {
	width := logUniform(p.random, 1, 6)
	walls := p.random.IntN(40)
	period := width + 1
	salt := p.random.Uint64() | 1
	switch p.random.IntN(8) {
	case 0: // open
		return func(y, x int) bool { return true }
	case 1, 2: // one winding corridor
		return Winding{Length: cols, Width: width, Period: period}.IsFloor
	case 3: // a comb
		return func(y, x int) bool { return y%period < width || x == 0 }
	case 4: // staircases
		return func(y, x int) bool { return (y+x)%(period+2) < period || y == 0 }
	case 5: // a perfect maze: each room opens to the left or upwards
		return func(y, x int) bool {
			opensLeft := uint64((y+1)/2*cols+(x+1)/2)*salt*salt>>40&1 == 0
			isRoom := y%2 == 0 && x%2 == 0
			leadsLeft := y%2 == 0 && (y == 0 || opensLeft)
			leadsUp := x%2 == 0 && (x == 0 || !opensLeft)
			return isRoom || leadsLeft || leadsUp
		}
	}
	return func(y, x int) bool { return p.random.IntN(100) >= walls }
}
