package thin

import (
	"math"
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/cpu/swar"
)

// Prices are estimates in nanoseconds. They are applied to counts, never to a
// clock, so that a search takes the same way each time.
const (
	CellPrice  = 3 // for a queue to move a cell, roughly: Gauge.Price is finer
	PlacePrice = 8 // to hand a cell over
	walkPrice  = 300
	slack      = 6 // an engine may lose one part in so many

	mostRisk = 1500 // what a search that looks wide may stake beyond its lead

	neverStake = math.MaxInt32 / 64 // no lead reaches it

	firstReview = 96 // the least steps between two thoughts of leaving the queue
)

// CopyPrice is the time for a queue to copy a grid.
func CopyPrice(g grid.Grid) int { return 6*g.Rows() + g.Cols()/2 + len(g.Cells())/40 }

// An Account chooses between bits and the queue. It keeps a lead: the time that a
// plain queue would have needed by now, with some slack, less the time that the
// engine has needed. Bits risk only that.
type Account struct {
	Gauge
	lead            int
	unpaid          int // the price of the queue's copy, until it is made
	stake           int // the lead that a try of bits needs; it grows each time that they lose
	lost            int // in bits, beyond the lead
	hasLost         bool
	review, counted int // the queue's steps at the next review, and at the last
}

// Open begins the account of a search whose bits cost stake before they gain
// anything. A plain queue would also pay for so many cells at once.
func (a *Account) Open(g grid.Grid, stake, cells int) {
	a.Gauge.reset()
	a.unpaid, a.stake, a.lost, a.hasLost = CopyPrice(g), stake, 0, false
	if stake > 0 && min(g.Rows(), g.Cols()) < 16 { // bits would be mostly margin
		a.stake = neverStake
	}
	a.lead = a.unpaid + (a.unpaid+cells*CellPrice)/slack
}

// StartsInBits reports whether to start there, at a price. If the search ends
// there too, it saves the copy. If it is handed over it pays for both, so a price
// beyond the slack is only risked where the start has room around it.
func (a *Account) StartsInBits(t Text, start, price int) bool {
	price = max(price, a.stake)
	if 2*price <= a.lead-a.unpaid {
		return true
	}
	if price > min(a.lead, max(2*mostRisk, a.lead-a.unpaid)) {
		return false
	}
	return t.hasRoom(start/t.Stride, start%t.Stride)
}

// hasRoom reports whether the 8×8 cells nearest to a place hold a few squares of four floor cells.
func (t *Text) hasRoom(y, x int) bool {
	if t.Rows < 8 || t.Cols < 8 {
		return false
	}
	var above, squares uint64
	for i, at := 0, min(max(y-4, 0), t.Rows-8)*t.Stride+min(max(x-4, 0), t.Cols-8); i < 8; i, at = i+1, at+t.Stride {
		row := swar.Matches(t.Cells[at:], grid.Floor)
		row &= row >> 8
		squares, above = squares<<1|row&above, row
	}
	return bits.OnesCount64(squares) >= 4
}

// Book takes what a stretch of bits gains on the queue, and what it has spent on
// packing. It reports whether to stay in bits: whether they gain, or the lead still
// covers a hand-over at the given price.
func (a *Account) Book(gain, packing, handOver int) (stay bool) {
	reserve := a.unpaid + handOver
	// Old gains must not keep a thin frontier in bits for long.
	if a.lead = min(a.lead+gain-packing, 2*reserve+32*a.stake); gain >= 0 || a.lead >= reserve {
		return true
	}
	// A search may be nearly over, so lose a little before paying for the change.
	if a.lost -= gain; a.lost < min(reserve, a.stake)/4 {
		return true
	}
	a.lead, a.stake, a.lost, a.hasLost = a.lead-handOver, min(3*a.stake, neverStake), 0, true
	return false
}

// Resume readies q for a search that is about to be handed to it, and reports
// whether it still needs its copy of the grid.
func (a *Account) Resume(q *Queue) (needsCopy bool) {
	q.resume()
	a.counted = q.Steps
	a.review = q.Steps + firstReview
	a.lead, a.unpaid, needsCopy = a.lead-a.unpaid, 0, a.unpaid > 0
	return needsCopy
}

// Postpone keeps the search in the queue for a while, and has it look soon, because
// it has just skipped or is likely to.
func (a *Account) Postpone(q *Queue) {
	if q.wait == firstWait {
		q.wait = 4
	}
	a.counted = q.Steps
	a.review = q.Steps + max(4*firstReview, a.stake*slack/CellPrice, 128*(q.Width()+len(q.Sleepers)))
}

// UntilReview returns the steps that q may take before Review.
func (a *Account) UntilReview(q *Queue) int { return max(a.review-q.Steps, firstReview) }

// Review books the queue's steps now and then, and reports whether the lead would
// pay for a try of bits. If so, the gauge is up to date.
func (a *Account) Review(q *Queue) (mayLeave bool) {
	if q.Steps < a.review || len(q.Sleepers) > 0 {
		return false
	}
	moved := q.Steps - a.counted
	a.lead += a.Price(moved) / slack
	lacking := a.stake + q.Width()*PlacePrice - a.lead
	a.counted, a.review = q.Steps, q.Steps+max(min(lacking, q.Steps), q.Steps/2, 4*q.Width(), firstReview)
	if walks := min(1+moved/2048, 4); a.lead >= walks*walkPrice && (a.walks < 3 || lacking <= 0 || moved >= 1024) {
		a.lead -= walkPrice * a.sample(q, walks)
	}
	return lacking <= a.advance(q)
}

// advance is what a first try of bits may cost beyond the lead, if the frontier
// is wide and growing, or the ground irregular. Without it a grid of 100×100
// would be half searched before the try.
func (a *Account) advance(q *Queue) int {
	if a.hasLost || (q.Width() < 24 || q.Steps < 3*q.Width()) && !a.isIrregular() {
		return 0
	}
	return mostRisk
}

// Afford reports whether the lead covers a price and the hand-over of q's
// frontier, which lies in some blocks, and if so books the hand-over.
func (a *Account) Afford(q *Queue, blocks, price int) bool {
	if q.Width() >= 6*blocks || a.isIrregular() {
		price -= a.advance(q)
	}
	if a.lead+walkPrice < price+q.Width()*PlacePrice {
		return false
	}
	a.lead -= q.Width() * PlacePrice
	return true
}

// Blocks counts the squares of 32×32 cells that hold frontier, roughly.
func (q *Queue) Blocks() (n int) {
	var seen [16]uint64 // a hash set
	for who := range q.Frontier {
		for _, cell := range q.Waiting(who) {
			y, x := q.PlaceOf(cell)
			hash := uint32(y>>5<<16+x>>5) * 0x9e3779b1 >> 22
			seen[hash/64] |= 1 << (hash % 64)
		}
	}
	for _, word := range &seen {
		n += bits.OnesCount64(word)
	}
	if n > 768 { // a full set hides many
		return max(n, q.Width()/16)
	}
	return n
}
