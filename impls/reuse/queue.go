package reuse

// queue is a slice with a head index. It has the ring's methods, so that the two
// differ only in wrapping round.
type queue struct {
	nodes      []node
	head, tail int // these only grow
}

func (q *queue) clear()   { q.head, q.tail = 0, 0 }
func (q *queue) len() int { return q.tail - q.head }

// reserve makes room for n more nodes.
func (q *queue) reserve(n int) {
	if q.tail+n > len(q.nodes) {
		q.grow(n)
	}
}

// push adds a node, for which room has been reserved.
func (q *queue) push(n node) {
	q.nodes[q.tail] = n
	q.tail++
}

func (q *queue) pop() node {
	q.head++
	return q.nodes[q.head-1]
}

// grow doubles the slice, as the ring does.
func (q *queue) grow(n int) {
	larger := make([]node, max(2*len(q.nodes), q.tail+n, 16))
	copy(larger, q.nodes[:q.tail])
	q.nodes = larger
}
