// Package unrolled is flat, tuned by hand.
//
// The four neighbours are written out, and share one bounds check. The queue's
// ends are local variables in a loop that holds no call, so they stay in
// registers. The search is the same, in far fewer instructions.
package unrolled

import (
	"github.com/bfslab/bfslab/impls/internal/padded"
	"github.com/bfslab/bfslab/impls/internal/waiting"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	copy    padded.Grid
	queue   padded.Queue
	minute  int
	waiting waiting.List
}
