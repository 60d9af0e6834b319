package bitsetlib

type node struct {
	Row, Col int32
	Fire     bool
}

// ring is the queue of the bitset solver, which a module outside impls cannot import.
type ring struct {
	nodes      []node // the length is a power of two, so a mask wraps an index
	head, tail int    // these only grow
}

func (q *ring) Clear() { q.head, q.tail = 0, 0 }

func (q *ring) Len() int { return q.tail - q.head }

func (q *ring) Reserve(n int) {
	if q.tail-q.head+n > len(q.nodes) {
		q.grow(n)
	}
}

func (q *ring) Push(n node) {
	q.nodes[q.tail&(len(q.nodes)-1)] = n
	q.tail++
}

func (q *ring) Pop() node {
	q.head++
	return q.nodes[(q.head-1)&(len(q.nodes)-1)]
}

func (q *ring) grow(n int) {
	size := 16
	for size < q.Len()+n {
		size *= 2
	}
	larger := ring{nodes: make([]node, size)}
	for q.Len() > 0 {
		larger.Push(q.Pop())
	}
	*q = larger
}
