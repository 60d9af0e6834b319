// Package chanqueue is ring with a buffered channel for a queue.
//
// It shows what that costs, and no solver builds on it. A channel is a ring buffer too, but each
// send and receive is a call into the runtime that takes a lock.
package chanqueue

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/ringqueue"
)

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	visited []bool
	queue   channel
	waiting buffer.WaitingDoors
}

// A channel must never fill, since no other goroutine would empty it.
type channel struct{ nodes chan ringqueue.Node }

func (c *channel) Len() int              { return len(c.nodes) }
func (c *channel) Push(n ringqueue.Node) { c.nodes <- n }
func (c *channel) Pop() ringqueue.Node   { return <-c.nodes }

func (c *channel) Clear() {
	for c.Len() > 0 {
		c.Pop()
	}
}

func (c *channel) Reserve(n int) {
	if len(c.nodes)+n > cap(c.nodes) {
		c.grow(n)
	}
}

func (c *channel) grow(n int) {
	larger := make(chan ringqueue.Node, 2*(c.Len()+n))
	for c.Len() > 0 {
		larger <- c.Pop()
	}
	c.nodes = larger
}

var steps = [4]struct{ row, col int32 }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// visitedSet returns the reused visited array, with every cell that is not
// floor marked if onlyFloor is set, and otherwise with none.
func (s *Solver) visitedSet(cells []byte, onlyFloor bool) []bool {
	if cap(s.visited) < len(cells) {
		s.visited = make([]bool, len(cells))
	}
	visited := s.visited[:len(cells)]
	if !onlyFloor {
		clear(visited)
		return visited
	}
	for i, symbol := range cells {
		visited[i] = symbol != grid.Floor
	}
	return visited
}
