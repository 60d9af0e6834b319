package flood

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
)

// This file is the flood a cell at a time, and the hand-overs to it and back.

// In the queue's copy only walls and marks have the bit closed. The kernels pack a mark as a wall.
const (
	closed = 0x10
	mark   = closed | 8
)

// walk floods about n cells, or until it has found a treasure.
func (e *Engine) walk(n int) {
	q, f := &e.queue, &e.queue.Frontier[0]
	for n += q.Steps; q.Steps < n && f.Len() > 0 && !e.found; {
		f.Reserve(8 + f.Len())
		first, end := f.Head, min(len(f.Cells)-4, f.Tail+n-q.Steps)
		for stride := int32(q.Stride); e.goesOn(); {
			if walkFloor(&q.Grid, f, end); f.Head == f.Tail || f.Tail > end {
				break
			}
			at := f.Cells[f.Head]
			f.Head, e.lettersMet = f.Head+1, e.lettersMet+1
			for _, next := range [4]int32{at - stride, at - 1, at + 1, at + stride} {
				if q.Cells[next]&closed == 0 {
					e.enter(next)
				}
			}
		}
		q.Steps += f.Head - first
		e.sendWaiting()
	}
}

// walkFloor runs a queue through plain floor, until its tail is beyond end or
// its head is beside something else. It holds no call, so that its variables
// stay in registers.
func walkFloor(copy *padded.Grid, f *padded.Queue, end int) {
	up, left, right, down := copy.Sides()
	stride := int32(copy.Stride)
	queue, head, tail := f.Cells[:end+4], f.Head, f.Tail
	for ; head < tail && tail <= len(queue)-4; head++ {
		i := uint32(queue[head] - stride)
		if up[i]&closed == 0 {
			if up[i] != grid.Floor {
				break
			}
			up[i], queue[tail] = mark, int32(i)
			tail++
		}
		if left[i]&closed == 0 {
			if left[i] != grid.Floor {
				break
			}
			left[i], queue[tail] = mark, int32(i)+stride-1
			tail++
		}
		if right[i]&closed == 0 {
			if right[i] != grid.Floor {
				break
			}
			right[i], queue[tail] = mark, int32(i)+stride+1
			tail++
		}
		if down[i]&closed == 0 {
			if down[i] != grid.Floor {
				break
			}
			down[i], queue[tail] = mark, int32(i)+2*stride
			tail++
		}
	}
	f.Head, f.Tail = head, tail
}

// enter takes the queue, which has room, into a cell, or has it wait if it is a locked door.
func (e *Engine) enter(cell int32) {
	f, symbol := &e.queue.Frontier[0], e.queue.Cells[cell]
	e.queue.Cells[cell] = mark
	if letter := symbol - grid.FirstDoor; grid.IsDoor(symbol) && e.opened>>letter&1 == 0 {
		e.waiting[letter] = append(e.waiting[letter], cell)
		return
	}
	f.Cells[f.Tail] = cell
	if f.Tail++; symbol == grid.Treasure || grid.IsKey(symbol) {
		e.take(symbol)
	}
}

// sendWaiting opens the doors of the complete letters to the queue.
func (e *Engine) sendWaiting() {
	for letters := e.complete &^ e.opened; letters != 0; letters &= letters - 1 {
		for _, door := range e.waiting[bits.TrailingZeros8(letters)] {
			e.queue.Frontier[0].Push(door)
		}
	}
	e.opened = e.complete
}

// handToQueue enters the cells beside what has been reached, and marks the
// reached cells beside those. No search gets behind them, so it needs no older marks.
func (e *Engine) handToQueue() {
	q := &e.queue
	e.work.HandOvers++
	e.resumeQueue()
	for _, first := range e.inUse {
		top, left := e.corner(int(first))
		hasLocked := *e.stateOf(int(first))&anyLocked != 0
		for row, cells := range tileOf(e.Open, int(first)) {
			word := int(first) + row
			seeds := cells & e.seeds[word]
			if hasLocked {
				cells |= e.letters[word] &^ e.Floor[word]
			}
			if cells == 0 {
				continue
			}
			for cells = seeds | e.touching(word, cells); cells != 0; cells &= cells - 1 {
				y, x := top+row, left+e.firstOf(cells)
				q.Frontier[0].Reserve(1)
				e.enter(q.CellOf(y, x))
				e.markReachedBeside(y, x)
			}
		}
	}
	// A door that waits from an earlier turn was a wall to the bits, which may have reached its other sides.
	for _, doors := range &e.waiting {
		for _, door := range doors {
			e.markReachedBeside(q.PlaceOf(door))
		}
	}
	e.sendWaiting()
}

func (e *Engine) markReachedBeside(y, x int) {
	for _, near := range [4][2]int{{y - 1, x}, {y, x - 1}, {y, x + 1}, {y + 1, x}} {
		if near[1] >= 0 && e.hasReached(near[0], near[1]) {
			e.queue.Cells[e.queue.CellOf(near[0], near[1])] = mark
		}
	}
}

// handToBits starts new planes on the queue's copy.
func (e *Engine) handToBits() {
	e.startBits(e.queue.Text())
	for _, cell := range e.queue.Waiting(0) {
		e.plant(e.queue.PlaceOf(cell))
	}
}
