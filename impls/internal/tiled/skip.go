package tiled

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// The skip files move a thin frontier along its corridor without visits:
//
//	###########################.###     J is alone, with floor on just two sides.
//	xxxxJ..........................     It is sent ahead to the junction.
//	###########################.###
//
// A corridor is one cell wide and may bend. A channel is straight, and up to 16
// lanes wide. A run is a straight stretch of either.
//
// The engines call only these: trySkipping after a visit, when its backoff is
// ready; in Fire also wake, wallUpBehind and skipIdleRounds, once a round; and
// corridors.begin and corridors.pass, which say what can be walked on.

// corridors follows corridors on the grid's own bytes and on its planes.
type corridors struct {
	*planes
	wall      byte
	open      [256]bool // the symbols that can be stepped on
	stepsLeft int
	legs      int
}

func (p *corridors) begin(packed *planes, wall byte) {
	p.planes, p.wall, p.legs = packed, wall, 0
	p.stepsLeft = 2 * len(packed.cells) // enough to walk every corridor from both ends
	p.open = [256]bool{grid.Floor: true}
}

// walked returns the steps that all walks have taken.
func (p *corridors) walked() int { return 2*len(p.cells) - p.stepsLeft }

// pass lets walkers step on a symbol from now on.
func (p *corridors) pass(symbol byte) { p.open[symbol] = true }

// worthwhileRun is the shortest walk that beats visiting windows: a look and its
// bookkeeping cost about as much as two visits, so it must save three.
const worthwhileRun = 3 * roundSteps

// leastReach is how far a walk may go even at the start of a search: a few
// microseconds' worth, which is little beside packing a grid with such a corridor.
const leastReach = 1024

// backoff keeps the cost of looking for corridors small where there are none:
// each look that does not pay doubles the visits until the next.
type backoff struct {
	wait    int // visits until the next look
	penalty int // 16 times the last wait; the first few failures round down to no wait
}

// firstBackoff looks once at the start, and after a failure waits 15 visits: a
// small grid is over in a few dozen.
var firstBackoff = backoff{penalty: 127}

// ready counts a visit, and reports whether to look after it.
func (b *backoff) ready() bool {
	b.wait--
	return b.wait < 0
}

// passOver counts some visits, if no look is due after any of them, and reports whether it did.
func (b *backoff) passOver(visits int) bool {
	if b.wait < visits {
		return false
	}
	b.wait -= visits
	return true
}

// report takes the steps that a look skipped. Every look doubles the penalty,
// and every worthwhileRun of steps halves it.
func (b *backoff) report(steps int) {
	const freeLooks = 4     // a bend takes a few looks to get round
	const longestWait = 256 // at which looks are under 1% of the work
	b.penalty = min(2*b.penalty+1, longestWait<<freeLooks) >> min(steps/worthwhileRun, 16)
	b.wait = b.penalty >> freeLooks
}

// A walk is the result of following a corridor.
type walk struct {
	end     walker
	steps   int
	deadEnd bool
}

// follow walks from at, whose one way on is heading, for as long as there is
// just one way on. It stops on a junction or a dead end, before the border, or
// soon after limit steps. With mark, it records its way in the Seen planes, and
// takes a cell that is there already for a dead end.
//
// Bends are walked a cell at a time, and straight runs a block at a time.
//
// A walker cannot tell that it is going round a closed loop, since its way is
// not marked. So every step uses up one of p.stepsLeft, and once those are gone
// the search is left to visits.
func (p *corridors) follow(at, heading point, limit int, mark bool) walk {
	w, ways, limit := walk{end: walker{at, heading}}, 1, min(limit, p.stepsLeft)
	for w.steps < limit && ways == 1 && p.inland(w.end.at.plus(heading, 1)) {
		p.legs++
		end, steps, straight := p.leg(w.end.at, heading, limit-w.steps)
		wasSeen := mark && p.markLeg(walker{w.end.at.plus(heading, 1), heading}, end, steps)
		w.end, w.steps = end, w.steps+steps
		heading, ways = p.waysAhead(end)
		if wasSeen {
			ways = 0
		}
		if ways != 1 || !straight || heading != end.came {
			continue
		}
		// Stop a cell short, so that the next leg looks round the run's last cell.
		if n := p.straightRun(end.at, heading, 1) - 1; n > 0 {
			if mark {
				p.markRun(end.at, heading, n)
			}
			w.end.at, w.steps = end.at.plus(heading, n), w.steps+n
		}
	}
	w.deadEnd, p.stepsLeft = ways == 0, p.stepsLeft-w.steps
	return w
}

// markLeg marks the ends of a leg as seen, and reports whether its last cell
// already was. The cells in between touch no key, door or junction, so no flood
// needs them, and they are walled off instead.
func (p *corridors) markLeg(first, last walker, steps int) (wasSeen bool) {
	wasSeen = p.seen(last.at)
	for _, at := range [3]point{first.at, last.at.plus(last.came, -1), last.at} {
		p.set(kernel.Seen+at.colour(), at)
	}
	if steps > 3 {
		heading, _ := p.waysAhead(first)
		p.wallUp(first.at.plus(heading, 1))
		last = p.retreat(last, 1)
		p.wallUp(last.at.plus(last.came, -1))
	}
	return wasSeen
}
