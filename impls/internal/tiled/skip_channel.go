package tiled

import "math/bits"

// In a straight channel the frontier settles into a shape that only moves on:
// one cell in each lane, each a step before or behind its neighbour.
//
//	# # # # # # # #
//	x x x x J . . .
//	x x x J . . . .     heading right
//	x x J . . . . .
//	# # # # # # # #
//
// All its cells can then sleep until near the channel's end.

// widestChannel is as wide as a frontier can be and still lie in one window.
const widestChannel = 16

// sendFrontAhead moves the whole frontier that a visit to window has just left
// in the scratch, if it has that shape and the channel is long. It returns the steps.
func (r *Race) sendFrontAhead(who, window int, footprint uint32) (steps int) {
	// A slanting front of 16 cells lies under at most four bits of a footprint.
	if bits.OnesCount32(footprint) > 4 || len(r.racers[who].sleepers) >= maxSleepers {
		return 0
	}
	var room [widestChannel]point
	front, corner := room[:0], r.corner(window)
	for y := bits.TrailingZeros32(footprint) / 4 * 8; y < (bits.Len32(footprint)+3)/4*8; y++ {
		for row := r.scratch.Fresh[0][y&7][y>>3&7]; row != 0; row &= row - 1 {
			if len(front) == len(room) {
				return 0
			}
			front = append(front, inWindow(corner, 0, y, bits.TrailingZeros32(row)))
		}
	}
	for _, heading := range directions {
		steps := r.channelAhead(front, heading)
		if steps < worthwhileRun {
			continue
		}
		for _, at := range front {
			r.toWallUp = append(r.toWallUp, at.plus(heading, 1))
			r.sleep(who, sleeper{r.minute + steps, walker{at.plus(heading, steps), heading}})
		}
		return steps
	}
	return 0
}

// channelAhead returns how many steps, in whole rounds, front can slide towards
// heading. That is 0 unless it is moving that way, and has the shape above.
func (r *Race) channelAhead(front []point, heading point) (steps int) {
	across := sideways(heading)
	firstLane, rear, tip := front[0].dot(across), front[0].dot(heading), front[0].dot(heading)
	for _, at := range front {
		if !r.inland(at) || !r.taken(at.plus(heading, -2)) || r.taken(at.plus(heading, 2)) {
			return 0
		}
		firstLane, rear, tip = min(firstLane, at.dot(across)), min(rear, at.dot(heading)), max(tip, at.dot(heading))
	}
	var progress [widestChannel]int // by lane, and never 0 for a lane in use
	for _, at := range front {
		lane := at.dot(across) - firstLane
		if lane >= len(front) || progress[lane] != 0 {
			return 0
		}
		progress[lane] = at.dot(heading) - rear + 1
	}
	for lane := 1; lane < len(front); lane++ {
		if gap := progress[lane] - progress[lane-1]; gap != 1 && gap != -1 {
			return 0
		}
	}
	behind := point{}.plus(across, firstLane).plus(heading, rear-1)
	return (r.straightRun(behind, heading, len(front)) - (tip - rear) - 1) / roundSteps * roundSteps
}
