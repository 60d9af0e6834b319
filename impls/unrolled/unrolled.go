// Package unrolled is flat with two changes: no loop over neighbours, and a sliding queue.
//
// The four neighbours are written out, and share one bounds check. The queue's
// ends are local variables in a loop that holds no call, so they stay in
// registers. The search is the same, in far fewer instructions.
//
// For that the queue is no ring, but a buffer that slides back when it is full.
// That is a small part of the gain: with a ring, Fire on dense takes 25.8
// instructions a cell instead of 25.3, where flat takes 54.7.
package unrolled

import (
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	copy    padded.Grid
	queue   padded.Queue
	minute  int
	waiting buffer.WaitingDoors
}
