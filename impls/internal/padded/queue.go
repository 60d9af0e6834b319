package padded

import "slices"

// Queue is a first-in, first-out queue of cells for searches that keep its
// fields in registers: Cells[Head:Tail] are waiting, and pushing is a store
// at Tail.
type Queue struct {
	Cells      []int32
	Head, Tail int
}

// Clear empties the queue and keeps its memory.
func (q *Queue) Clear() { q.Head, q.Tail = 0, 0 }

// Push adds one cell, outside a hot loop.
func (q *Queue) Push(cell int32) {
	q.Reserve(1)
	q.Cells[q.Tail] = cell
	q.Tail++
}

// Reserve makes room for n cells after Tail. It may move Head and Tail.
func (q *Queue) Reserve(n int) {
	if q.Tail+n > len(q.Cells) {
		q.slide(n)
	}
}

// slide moves the waiting cells to the front, so that the queue stays in the
// cache, and grows it only if that does not make room.
func (q *Queue) slide(n int) {
	q.Head, q.Tail = 0, copy(q.Cells, q.Cells[q.Head:q.Tail])
	if q.Tail+n > len(q.Cells) {
		q.Cells = slices.Grow(q.Cells[:q.Tail], 2*(q.Tail+n)+1024)
		q.Cells = q.Cells[:cap(q.Cells)]
	}
}

// Len returns the number of cells waiting.
func (q *Queue) Len() int { return q.Tail - q.Head }

// HasRoom reports whether every waiting cell could push all its neighbours.
func (q *Queue) HasRoom() bool { return q.Tail+4*q.Len() <= len(q.Cells) }
