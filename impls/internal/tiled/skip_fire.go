package tiled

import (
	"math/bits"
	"slices"

	"github.com/bfslab/bfslab/grid"
)

// A sleeper is a frontier cell that has been sent ahead along a corridor. It
// costs nothing until the minute at which it comes out.
//
// The cells in between are never marked. Instead the corridor is walled up at
// both ends of the jump: whoever else enters it, from either end, would find
// the other end already taken, and so loses nothing.
type sleeper struct {
	minute int
	walker
}

// maxSleepers bounds the cost of keeping them in order. A frontier with more
// corridors than this is wide enough to repay visits.
const maxSleepers = 64

// trySkipping looks at the frontier that a visit to window has just left in the
// scratch, and returns the footprint without the cells that it sent ahead.
func (r *Race) trySkipping(who, window int, footprint uint32) uint32 {
	racer := &r.racers[who]
	r.work.Looks++
	skipped := 0
	// A corridor has two ends, so a frontier in more places is not in a single corridor.
	if bits.OnesCount32(footprint) <= 2 && len(racer.sleepers) < maxSleepers {
		corner := r.corner(window)
		for rest := footprint; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros32(rest)
			if at, alone := r.loneCell(corner, bit); alone {
				if steps := r.sendAhead(who, at); steps > 0 {
					footprint, skipped = footprint&^(1<<bit), skipped+steps
				}
			}
		}
	}
	if skipped == 0 {
		skipped = r.sendFrontAhead(who, window, footprint)
		if skipped > 0 {
			footprint = 0
		}
	}
	racer.backoff.report(skipped)
	return footprint
}

// loneCell returns the frontier cell under one bit of a footprint, if there is only one.
func (r *Race) loneCell(corner point, footprintBit int) (at point, alone bool) {
	// The bit stands for eight rows of eight cells of colour 0: a byte from each.
	lane, shift := footprintBit/4&7, footprintBit%4*8
	var cells uint64
	for i := range 8 {
		cells |= uint64(uint8(r.scratch.Fresh[0][i][lane]>>shift)) << (8 * i)
	}
	i := bits.TrailingZeros64(cells)
	return inWindow(corner, 0, lane*8+i/8, shift+i%8), cells&(cells-1) == 0
}

// sendAhead moves the frontier cell at along its corridor, if the corridor is long,
// and returns the steps.
func (r *Race) sendAhead(who int, at point) (steps int) {
	heading, ok := r.soleHeading(at)
	if !ok {
		return 0
	}
	// The race may be over soon, so never work much further ahead than it has run.
	w := r.corridors.follow(at, heading, max(leastReach, r.minute), false)
	if w.steps < worthwhileRun {
		return 0
	}
	r.toWallUp = append(r.toWallUp, at.plus(heading, 1))
	if !w.deadEnd {
		r.sleep(who, sleeper{r.minute + w.steps/roundSteps*roundSteps, r.corridors.retreat(w.end, w.steps%roundSteps)})
	}
	return w.steps
}

// sleep files a sleeper by its minute.
func (r *Race) sleep(who int, s sleeper) {
	racer := &r.racers[who]
	i := len(racer.sleepers) // the next to wake is last
	for i > 0 && racer.sleepers[i-1].minute < s.minute {
		i--
	}
	racer.sleepers = slices.Insert(racer.sleepers, i, s)
}

// soleHeading returns the direction in which a frontier cell must go on, if it has
// floor on just two sides and came from one of them.
func (r *Race) soleHeading(at point) (heading point, ok bool) {
	if !r.inland(at) {
		return point{}, false
	}
	behind, ahead := 0, 0
	for i, d := range directions {
		next := at.plus(d, 1)
		if r.cells[r.cellOf(next)] != grid.Floor {
			continue
		}
		// Only colour 0 is marked, so look one cell further.
		across := directions[i^2]
		if r.taken(next.plus(d, 1)) || r.taken(next.plus(across, 1)) || r.taken(next.plus(across, -1)) {
			behind++
		} else {
			ahead, heading = ahead+1, d
		}
	}
	return heading, behind == 1 && ahead == 1
}

// wake returns to a racer's frontier the sleepers whose minute has come.
func (r *Race) wake(who int) {
	racer := &r.racers[who]
	for n := len(racer.sleepers); n > 0 && racer.sleepers[n-1].minute <= r.minute; n-- {
		s := racer.sleepers[n-1]
		racer.sleepers = racer.sleepers[:n-1]
		r.claim(who, s.at)
		r.toWallUp = append(r.toWallUp, s.at.plus(s.came, -1))
	}
}

// wallUpBehind closes the corridors at the ends of this round's jumps. It waits
// for the round's end, because the other racer may have been there first.
func (r *Race) wallUpBehind() {
	for _, at := range r.toWallUp {
		r.wallUp(at)
	}
	r.toWallUp = r.toWallUp[:0]
}

// skipIdleRounds moves the clock on if the runner, and the fire too, only sleep.
func (r *Race) skipIdleRounds() {
	if len(r.racers[runner].windows) > 0 || len(r.racers[fire].windows) > 0 {
		return
	}
	next := r.racers[runner].sleepers[len(r.racers[runner].sleepers)-1].minute
	if fires := r.racers[fire].sleepers; len(fires) > 0 {
		next = min(next, fires[len(fires)-1].minute)
	}
	r.minute = next - roundSteps
}
