package tiled

import "github.com/bfslab/bfslab/internal/kernel"

// worthwhileRun is the shortest walk that beats visiting windows.
const worthwhileRun = 48

// backoff keeps the cost of looking for corridors small where there are none:
// each look that does not pay doubles the visits until the next.
type backoff struct{ wait, penalty int }

func (b *backoff) ready() bool {
	b.wait--
	return b.wait < 0
}

// report takes the steps that a look skipped. A long skip restores all trust.
func (b *backoff) report(steps int) {
	const freeLooks, longestWait = 4, 256 // a bend takes a few looks to get round
	b.penalty = min(2*b.penalty+1, longestWait<<freeLooks) >> min(steps/worthwhileRun, 16)
	b.wait = b.penalty >> freeLooks
}

// passable has flags for each symbol.
type passable [256]uint8

const (
	walkable = 1
	notable  = 8 // a key, a door or the like; clear of the three bits that walker.walk sums up
)

// A walk is the result of following a corridor.
type walk struct {
	steps   int
	end     point
	deadEnd bool
	// Where the walk was, and how it came there, after its last whole round.
	milestone, milestoneHeading point
}

// follow walks from at, whose one way on is heading, for as long as there is
// just one way on. It stops on a junction or a dead end, before the border, or
// soon after limit steps. With mark, it adds its cells to the Seen planes, and
// takes cells that are there already for a dead end.
//
// Bends are walked a cell at a time, and straight runs a block at a time.
func (p *planes) follow(at, heading point, open *passable, limit int, mark bool) (w walk) {
	walker := walker{cells: p.cells, open: open, ways: 1}
	walker.place(p, at, heading)
	for w.steps < limit && walker.ways == 1 && p.inland(at.plus(heading, 1)) {
		toBorder := min(at.y-p.first.y, p.last.y-at.y, at.x-p.first.x, p.last.x-at.x)
		trail := walker.walk(min(max(toBorder-1, 1), stride-w.steps%stride))
		before := at
		if len(trail) > 1 {
			before = trail[len(trail)-2].point()
		}
		at, heading = walker.at.point(), (walker.at+walker.ahead).point().plus(walker.at.point(), -1)
		if w.steps += len(trail); w.steps%stride == 0 {
			w.milestone, w.milestoneHeading = at, at.plus(before, -1)
		}
		if mark && !p.sealOff(&walker, trail) && p.markTrail(trail) {
			walker.ways = 0
		}
		if walker.ways != 1 || walker.straight < straightEnough {
			continue
		}
		walker.straight = 0
		// Stop a cell short, so that the walker looks round the run's last cell.
		if n := p.straightRun(at, heading, 1) - 1; n > 0 {
			if mark {
				p.fillRun(kernel.Seen, at, heading, n)
			}
			if over := (w.steps + n) % stride; over < n {
				w.milestone, w.milestoneHeading = at.plus(heading, n-over), heading
			}
			at, w.steps = at.plus(heading, n), w.steps+n
			walker.place(p, at, heading)
		}
	}
	w.end, w.deadEnd = at, walker.ways == 0
	return w
}

// sealOff saves marking a whole round's trail that passed nothing notable. No
// flood needs those cells, so it walls them up at both ends, and marks only the
// last, from which the corridor goes on.
func (p *planes) sealOff(w *walker, trail []spot) bool {
	if len(trail) < stride || w.ways != 1 || (w.met|w.open[w.cells[trail[0].cell()]]) >= notable {
		return false
	}
	last := trail[stride-1].point()
	p.wallUp(trail[0].point())
	p.wallUp(trail[stride-2].point())
	p.set(kernel.Seen+last.colour(), last)
	return true
}

// markTrail marks cells as seen, and reports whether the last one already was.
func (p *planes) markTrail(trail []spot) (wasSeen bool) {
	last := trail[len(trail)-1].point()
	wasSeen = p.has(kernel.Seen+last.colour(), last)
	blocks, across := p.blocks, p.across
	for _, s := range trail {
		at := s.point()
		blocks[at.y>>5*across+at.x>>5][kernel.Seen+at.colour()][kernel.Slot(at.y)] |= bitOf(at)
	}
	return wasSeen
}
