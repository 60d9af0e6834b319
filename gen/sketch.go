package gen

import (
	"bytes"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

const (
	wall  = grid.FireWall
	floor = grid.Floor
)

// A sketch is a grid being made. It starts as solid wall.
type sketch struct {
	spread.Shape
	*random
	cells []byte
	turn  int // says whose turn it is among endings, exit counts and layouts
}

func newSketch(s Series, name string, index int) *sketch {
	const cycle = 36 // a multiple of every list that takes turns
	return &sketch{
		Shape:  spread.Shape{Rows: s.Rows, Cols: s.Cols},
		random: newRandom(name, s.Seed, index),
		cells:  bytes.Repeat([]byte{wall}, s.Rows*s.Cols),
		turn:   int((s.Seed%cycle + uint64(index)%cycle + cycle - 1) % cycle), // seed 1 starts the cycle
	}
}

func (s *sketch) at(row, col int) *byte { return &s.cells[row*s.Cols+col] }

func (s *sketch) measure(f *spread.Field, sources ...int32) {
	f.Fill(s.Shape, s.cells, wall, sources...)
}

// largestRegion returns the cells of the largest connected piece of floor.
func (s *sketch) largestRegion() []int32 {
	seen := make([]bool, len(s.cells))
	var best, region []int32
	for first, symbol := range s.cells {
		if symbol == wall || seen[first] {
			continue
		}
		seen[first] = true
		region = append(region[:0], int32(first))
		for head := 0; head < len(region); head++ {
			for next := range s.Neighbours(int(region[head])) {
				if s.cells[next] != wall && !seen[next] {
					seen[next] = true
					region = append(region, int32(next))
				}
			}
		}
		if len(region) > len(best) {
			best, region = region, best
		}
	}
	return best
}

// share returns the part of cells from one percentage to another, which is
// never empty unless cells is.
func share(cells []int32, from, to int) []int32 {
	start, end := int(int64(len(cells))*int64(from)/100), int(int64(len(cells))*int64(to)/100)
	return cells[start:min(max(end, start+1), len(cells))]
}

func abs(n int) int { return max(n, -n) }
