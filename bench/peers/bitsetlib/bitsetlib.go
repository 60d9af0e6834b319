// Package bitsetlib is bitset's Fire search on the set of bits-and-blooms/bitset.
package bitsetlib

import (
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bits-and-blooms/bitset"
)

// Solver solves Fire. The zero value is ready to use.
type Solver struct {
	words   []uint64
	visited bitset.BitSet
	queue   ring
}

var steps = [4]struct{ row, col int32 }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// visitedSet marks all that is not floor. It packs whole words, as bitset does,
// so that only the search's tests and marks are the library's.
func (s *Solver) visitedSet(cells []byte) *bitset.BitSet {
	s.words = s.words[:0]
	for chunk := range slices.Chunk(cells, 64) {
		var word uint64
		for _, symbol := range slices.Backward(chunk) {
			var blocked uint64
			if symbol != grid.Floor {
				blocked = 1
			}
			word = word<<1 | blocked
		}
		s.words = append(s.words, word)
	}
	s.visited.SetBitsetFrom(s.words)
	return &s.visited
}

// Escape returns the least minutes in which the runner leaves the grid.
//
// The fires and the runner share one queue. The fires enter it first and so
// stay ahead of the runner in every level, which gives them the ties.
func (s *Solver) Escape(g *grid.Fire) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	rows, cols, start := int32(g.Rows()), int32(g.Cols()), int32(g.Start())
	visited := s.visitedSet(g.Cells())
	queue := &s.queue
	queue.Clear()
	queue.Reserve(len(g.Fires()) + 1)
	for _, fire := range g.Fires() {
		queue.Push(node{Row: fire / cols, Col: fire % cols, Fire: true})
	}
	queue.Push(node{Row: start / cols, Col: start % cols})

	for minute, running := 1, true; running; minute++ {
		running = false
		for range queue.Len() {
			at := queue.Pop()
			queue.Reserve(len(steps))
			for _, step := range &steps {
				row, col := at.Row+step.row, at.Col+step.col
				if row < 0 || row >= rows || col < 0 || col >= cols || visited.Test(uint(row*cols+col)) {
					continue
				}
				if !at.Fire {
					if row == 0 || row == rows-1 || col == 0 || col == cols-1 {
						return minute + 1, true
					}
					running = true
				}
				visited.Set(uint(row*cols + col))
				queue.Push(node{Row: row, Col: col, Fire: at.Fire})
			}
		}
	}
	return 0, false
}
