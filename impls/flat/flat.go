// Package flat is ring on a padded copy of the grid.
//
// A queue entry is one index, and a neighbour is that index plus a constant.
// The frame around the copy makes bounds tests needless, and writing on the
// copy marks a cell visited. The price is copying the grid.
package flat

import (
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	copy    padded.Grid
	queue   ring
	waiting buffer.WaitingDoors
}

// ring is the ring solver's queue, for plain indices.
type ring struct {
	entries    []int32 // the length is a power of two
	head, tail int
}

func (q *ring) clear()   { q.head, q.tail = 0, 0 }
func (q *ring) len() int { return q.tail - q.head }

func (q *ring) reserve(n int) {
	if q.tail-q.head+n > len(q.entries) {
		q.grow(n)
	}
}

func (q *ring) push(entry int32) {
	q.entries[q.tail&(len(q.entries)-1)] = entry
	q.tail++
}

func (q *ring) pop() int32 {
	q.head++
	return q.entries[(q.head-1)&(len(q.entries)-1)]
}

func (q *ring) grow(n int) {
	size := 16
	for size < q.len()+n {
		size *= 2
	}
	larger := ring{entries: make([]int32, size)}
	for q.len() > 0 {
		larger.push(q.pop())
	}
	*q = larger
}
