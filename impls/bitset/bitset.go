// Package bitset is the fourth of the classic five: a breadth-first search with a
// ring buffer, as in ring, and one bit a cell for the visited set.
//
// Its point is memory: the set takes an eighth of ring's. Each test of it costs
// a shift and a mask more, and each mark must read the word that it changes.
package bitset

import (
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/ringqueue"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	visited set
	queue   ringqueue.Queue
	waiting buffer.WaitingDoors
}

var steps = [4]struct{ row, col int32 }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// set holds cell i in bit i%64 of word i/64.
type set []uint64

func (s set) has(cell int32) bool { return s[cell>>6]&(1<<(cell&63)) != 0 }
func (s set) add(cell int32)      { s[cell>>6] |= 1 << (cell & 63) }

// visitedSet returns the reused visited set, with every cell that is not
// floor marked if onlyFloor is set, and otherwise with none.
func (s *Solver) visitedSet(cells []byte, onlyFloor bool) set {
	words := (len(cells) + 63) / 64
	if cap(s.visited) < words {
		s.visited = make(set, words)
	}
	visited := s.visited[:words]
	if !onlyFloor {
		clear(visited)
		return visited
	}
	for w := range visited {
		var word uint64
		for _, symbol := range slices.Backward(cells[w*64 : min(w*64+64, len(cells))]) {
			var blocked uint64
			if symbol != grid.Floor {
				blocked = 1
			}
			word = word<<1 | blocked
		}
		visited[w] = word
	}
	return visited
}
