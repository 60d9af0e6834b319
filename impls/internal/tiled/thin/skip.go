package thin

import "github.com/bfslab/bfslab/grid"

// This file sends a frontier along a channel without searching it. A channel is
// straight, a few lanes wide, and has wall on both sides:
//
//	# # # # # # # # # # # # # # # #      # # # # # # # # # # # # # # # #
//	x x x J . . . . . . . . . . . .      x x x x . . . . . . x . . J . .
//	x x J . . . . . . . . . . . . .  ->  x x x . . . . . . . x . J . . .
//	# # # # # # # # # # # # # # . #      # # # # # # # # # # # # # # . #
//	  ^ rear  ^ tip
//
// The rear is all marked, so the frontier can only go on, and no way through the
// channel is shorter than straight on and then sideways. So its cells sleep, and
// wake near the far end. Marks behind them keep them from turning back.

const (
	widestChannel = 16
	shortestSkip  = 16
	// WidestToSkip is the most cells of frontier and sleepers: a look goes through them all.
	WidestToSkip = 128

	firstWait, longestWait = 64, 4096
)

// A Sleeper is a frontier cell that costs nothing until its minute.
type Sleeper struct {
	Minute int
	Cell   int32
	Who    int32
}

// Wake returns to the frontiers the sleepers whose minute has come. Where the
// other racer has taken a cell first, it also gets to its neighbours first.
func (q *Queue) Wake(minute int) {
	for n := len(q.Sleepers) - 1; n >= 0 && q.Sleepers[n].Minute <= minute; n-- {
		q.Add(int(q.Sleepers[n].Who), q.Sleepers[n].Cell)
		q.Sleepers = q.Sleepers[:n]
	}
}

// UntilLook returns the steps to search before the next call of Skip.
func (q *Queue) UntilLook() int { return max(q.nextLook-q.Steps, 1) }

// Skip sends ahead whatever is in a long channel, and reports whether that paid.
// It looks ever more seldom while it does not, so it costs little where there is none.
func (q *Queue) Skip() (paid bool) {
	if q.Steps < q.nextLook {
		return false
	}
	width, saved := q.Width(), 0
	if width+len(q.Sleepers) <= WidestToSkip {
		saved = q.skipIn(0) + q.skipIn(1)
	}
	if q.wait, paid = min(q.wait*(2+q.wait/firstWait), longestWait), saved >= 40+6*width; paid {
		q.wait = 2 + 2*(width-q.Width()) // a wide front is slow to get round a bend
	}
	q.nextLook = q.Steps + q.wait*width
	return paid
}

// skipIn tries the cells of one frontier, and returns the steps saved. Cells that
// lie together fail together, so it goes on by ever longer strides after a failure.
func (q *Queue) skipIn(who int) (saved int) {
	for i, stride := 0, 1; i < q.Frontier[who].Len(); {
		cell, n := int(q.Waiting(who)[i]), 0
		for _, along := range [4]int{1, -1, q.Stride, -q.Stride} {
			if n > 0 || q.Cells[cell+along] != grid.Floor || q.Cells[cell-along] != q.Mark || !q.isFree(cell+4*along) || !q.isFree(cell+shortestSkip*along) {
				continue
			}
			if n = q.skipFrom(cell, along); n == 0 {
				stride *= 2
			}
		}
		if saved += n; n == 0 {
			i += max(stride/2, 1)
		}
	}
	return saved
}

// A channel is given by its rear's first lane, and the steps along and across it.
type channel struct{ rear, along, across, lanes int }

// skipFrom skips the channel, if any, that a frontier cell is moving along, and
// returns the steps saved.
func (q *Queue) skipFrom(cell, along int) (saved int) {
	c := channel{along: along, across: 1, lanes: 1}
	if along == 1 || along == -1 {
		c.across = q.Stride
	}
	first := cell
	for ; c.lanes <= widestChannel && q.isLane(first-c.across); c.lanes++ {
		first -= c.across
	}
	for c.lanes <= widestChannel && q.isLane(first+c.lanes*c.across) {
		c.lanes++
	}
	if c.lanes > widestChannel {
		return 0
	}
	// Go from the cell's own place to the first that is all free, and the first that is all marked.
	// No mark may lie ahead in its lane: behind another front, ground that bits have searched looks free.
	tip, rear := 0, 0
	for c.rear = first; ; tip++ {
		if marks := q.marksAt(c, tip); marks < 0 || tip > c.lanes || tip > 0 && q.Cells[cell+tip*along] != grid.Floor {
			return 0
		} else if marks == 0 {
			break
		}
	}
	for rear = -1; ; rear-- {
		if marks := q.marksAt(c, rear); marks < 0 || -rear > c.lanes+1 {
			return 0
		} else if marks == c.lanes && !q.hasFrontier(c, rear) {
			break
		}
	}
	c.rear, tip = first+rear*along, tip-rear
	steps := q.runFrom(c, tip)
	if steps < max(shortestSkip, tip) {
		return 0
	}
	return steps * q.sendAhead(c, tip, steps)
}

func (q *Queue) isFree(cell int) bool {
	return uint(cell) < uint(len(q.Cells)) && q.Cells[cell] == grid.Floor
}

func (q *Queue) isLane(cell int) bool { return q.Cells[cell] == grid.Floor || q.Cells[cell] == q.Mark }

// marksAt counts the marked lanes some steps from the channel's rear, or returns
// -1 if it is not that channel there.
func (q *Queue) marksAt(c channel, steps int) (marks int) {
	first := c.rear + steps*c.along
	for lane := range c.lanes {
		if symbol := q.Cells[first+lane*c.across]; symbol == q.Mark {
			marks++
		} else if symbol != grid.Floor {
			return -1
		}
	}
	if q.Cells[first-c.across] != q.Wall || q.Cells[first+c.lanes*c.across] != q.Wall {
		return -1
	}
	return marks
}

// holds reports whether a cell lies in the channel, from first to last steps after its rear.
func (q *Queue) holds(c channel, first, last int, cell int32) bool {
	corner := c.rear + min(first*c.along, last*c.along)
	rows, cols := last-first+1, c.lanes
	if c.across != 1 {
		rows, cols = cols, rows
	}
	offset := uint32(cell) - uint32(corner)
	return offset < uint32(rows*q.Stride) && offset%uint32(q.Stride) < uint32(cols)
}

// hasFrontier reports whether a frontier cell, which could go back as well as on,
// lies some steps from the channel's rear.
func (q *Queue) hasFrontier(c channel, steps int) bool {
	for who := range q.Frontier {
		for _, cell := range q.Waiting(who) {
			if q.holds(c, steps, steps, cell) {
				return true
			}
		}
	}
	return false
}

// sendAhead puts the frontier between the channel's rear and its tip to sleep
// for some steps, and returns its cells.
func (q *Queue) sendAhead(c channel, tip, steps int) (sent int) {
	for who := range q.Frontier {
		waiting, kept := q.Waiting(who), 0
		for _, cell := range waiting {
			if q.holds(c, 0, tip, cell) {
				q.sleep(Sleeper{q.Minute + steps, cell + int32(steps*c.along), int32(who)})
			} else {
				waiting[kept] = cell
				kept++
			}
		}
		q.Frontier[who].Tail -= len(waiting) - kept
		sent += len(waiting) - kept
	}
	first := c.rear + steps*c.along
	for lane := range c.lanes {
		q.Cells[first+lane*c.across] = q.Mark
	}
	q.spoil(first)
	q.spoil(first + (c.lanes-1)*c.across)
	return sent
}

// sleep files a sleeper by its minute.
func (q *Queue) sleep(s Sleeper) {
	i := len(q.Sleepers)
	for q.Sleepers = append(q.Sleepers, s); i > 0 && q.Sleepers[i-1].Minute < s.Minute; i-- {
		q.Sleepers[i] = q.Sleepers[i-1]
	}
	q.Sleepers[i] = s
}
