package race

import (
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
	"github.com/bfslab/bfslab/impls/internal/tiled/thin"
)

// queue races a cell at a time.
type queue struct{ thin.Queue }

// In the copy, only floor and the frame have the bit enterable.
const (
	enterable = 8
	mark      = grid.Flame
)

func (q *queue) pointOf(cell int32) point {
	y, x := q.PlaceOf(cell)
	return point{y, x}
}

func (q *queue) hasRunner() bool {
	return q.Frontier[runner].Len() > 0 || slices.ContainsFunc(q.Sleepers, func(s thin.Sleeper) bool { return s.Who == runner })
}

// play races for some minutes in which anyone is awake, or until the runner is out or gone.
func (q *queue) play(minutes int) (escaped bool) {
	flames, steps := &q.Frontier[fire], &q.Frontier[runner]
	for until := q.Minute + minutes; q.Minute < until && q.hasRunner(); q.Wake(q.Minute) {
		next := until
		if n := len(q.Sleepers); n > 0 {
			if next = q.Sleepers[n-1].Minute; q.Width() == 0 {
				q.Minute, until = next, until+next-q.Minute
				continue
			}
		}
		flames.Reserve(4 * flames.Len())
		steps.Reserve(4 * steps.Len())
		before := flames.Head + steps.Head
		if q.spread(min(next, until)) {
			return true
		}
		q.Steps += flames.Head + steps.Head - before
	}
	return false
}

// spread is play's loop. It holds no call, so that its variables stay in
// registers, and returns when a queue needs room.
func (q *queue) spread(until int) (escaped bool) {
	up, left, right, down := q.Sides()
	stride := int32(q.Stride)
	for {
		q.Minute++
		flames := &q.Frontier[fire]
		queue, head, tail := flames.Cells, flames.Head, flames.Tail
		flames.Head = tail
		for end := tail; head < end; head++ {
			at := queue[head]
			i := uint32(at - stride)
			if up[i] == grid.Floor {
				up[i], queue[tail] = mark, at-stride
				tail++
			}
			if left[i] == grid.Floor {
				left[i], queue[tail] = mark, at-1
				tail++
			}
			if right[i] == grid.Floor {
				right[i], queue[tail] = mark, at+1
				tail++
			}
			if down[i] == grid.Floor {
				down[i], queue[tail] = mark, at+stride
				tail++
			}
		}
		if flames.Tail = tail; 5*tail-4*head > len(queue) {
			until = q.Minute
		}

		steps := &q.Frontier[runner]
		queue, head, tail = steps.Cells, steps.Head, steps.Tail
		steps.Head = tail
		for end := tail; head < end; head++ {
			at := queue[head]
			i := uint32(at - stride)
			if up[i]&enterable != 0 {
				if up[i] == padded.Outside {
					return true
				}
				up[i], queue[tail] = mark, at-stride
				tail++
			}
			if left[i]&enterable != 0 {
				if left[i] == padded.Outside {
					return true
				}
				left[i], queue[tail] = mark, at-1
				tail++
			}
			if right[i]&enterable != 0 {
				if right[i] == padded.Outside {
					return true
				}
				right[i], queue[tail] = mark, at+1
				tail++
			}
			if down[i]&enterable != 0 {
				if down[i] == padded.Outside {
					return true
				}
				down[i], queue[tail] = mark, at+stride
				tail++
			}
		}
		if steps.Tail = tail; q.Minute == until || 5*tail-4*head > len(queue) || head == tail && len(q.Sleepers) == 0 {
			return false
		}
	}
}
