// Package ringqueue is the queue of ring and the solvers that branch from it: a ring buffer
// of a concrete type, whose methods are small enough to be inlined.
package ringqueue

// Node is a cell in the queue. Fire says who stands there; Doors ignores it.
type Node struct {
	Row, Col int32
	Fire     bool
}

// Queue is first in, first out. The zero value is empty.
type Queue struct {
	nodes      []Node // the length is a power of two, so a mask wraps an index
	head, tail int    // these only grow
}

// Clear empties the queue and keeps its memory.
func (q *Queue) Clear() { q.head, q.tail = 0, 0 }

// Len returns the number of nodes waiting.
func (q *Queue) Len() int { return q.tail - q.head }

// Reserve makes room for n more nodes.
func (q *Queue) Reserve(n int) {
	if q.tail-q.head+n > len(q.nodes) {
		q.grow(n)
	}
}

// Push adds a node, for which room has been reserved.
func (q *Queue) Push(n Node) {
	q.nodes[q.tail&(len(q.nodes)-1)] = n
	q.tail++
}

// Pop removes the oldest node.
func (q *Queue) Pop() Node {
	q.head++
	return q.nodes[(q.head-1)&(len(q.nodes)-1)]
}

func (q *Queue) grow(n int) {
	size := 16
	for size < q.Len()+n {
		size *= 2
	}
	larger := Queue{nodes: make([]Node, size)}
	for q.Len() > 0 {
		larger.Push(q.Pop())
	}
	*q = larger
}
