// Package thin is the queue to which the bit-parallel engines hand a frontier
// that is too thin for them: what both problems need of it, which is its copy
// of the grid, corridor skipping, and the account that decides a hand-over.
package thin

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// Queue is a search, a cell at a time, on a padded copy of the grid.
type Queue struct {
	padded.Grid
	Wall, Mark byte            // a cell that has been reached holds Mark
	Frontier   [2]padded.Queue // in Fire, the fire's and the runner's
	Sleepers   []Sleeper       // the next to wake is last
	Minute     int             // in Fire, the frontiers are as of this
	Steps      int             // cells moved so far

	blocks         []block
	wait, nextLook int // the levels between looks for a channel, and the steps at the next
}

func (q *Queue) resume() {
	q.Frontier[0].Clear()
	q.Frontier[1].Clear()
	q.Sleepers, q.blocks, q.wait, q.nextLook = q.Sleepers[:0], q.blocks[:0], firstWait, q.Steps+firstWait
}

// CellOf returns the copy's index of a cell of the grid.
func (q *Queue) CellOf(y, x int) int32 { return int32((y+1)*q.Stride + x + 1) }

// PlaceOf undoes CellOf.
func (q *Queue) PlaceOf(cell int32) (y, x int) {
	row := int(uint32(cell) / uint32(q.Stride))
	return row - 1, int(cell) - row*q.Stride - 1
}

// Waiting returns the cells of a frontier.
func (q *Queue) Waiting(who int) []int32 {
	f := &q.Frontier[who]
	return f.Cells[f.Head:f.Tail]
}

// Width returns the cells of both frontiers.
func (q *Queue) Width() int { return q.Frontier[0].Len() + q.Frontier[1].Len() }

// Add marks a cell and adds it to a frontier.
func (q *Queue) Add(who int, cell int32) {
	q.Cells[cell] = q.Mark
	q.Frontier[who].Push(cell)
}

// Text is a grid's cells, or a queue's copy of them, as an engine packs them.
type Text struct {
	Cells              []byte // from the grid's first cell on
	Rows, Cols, Stride int
}

// TextOf returns a grid's own cells.
func TextOf(g grid.Grid) Text { return Text{g.Cells(), g.Rows(), g.Cols(), g.Cols()} }

// Text returns the copy. An engine takes its marks for walls, so that it only goes on.
func (q *Queue) Text() Text {
	return Text{q.Cells[q.Stride+1:], len(q.Cells)/q.Stride - 2, q.Stride - 2, q.Stride}
}
