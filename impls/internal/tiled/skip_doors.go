package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// trySkipping follows the corridor, if any, by which the flood leaves each side
// of the window just visited. It returns the sides that still need a visit.
func (f *Flood) trySkipping(window int, sides kernel.Sides) kernel.Sides {
	f.work.Looks++
	corner, steps := f.corner(window), 0
	for i, out := range directions {
		if sides&(kernel.Top<<i) == 0 {
			continue
		}
		at, width := f.outflow(corner, out)
		if width == 0 || !f.inland(at.plus(out, 1)) {
			continue
		}
		var n int
		if width == 1 {
			n = f.floodCorridor(at, out)
		} else {
			n = f.floodChannel(at, out, width)
		}
		steps += n
		if n > 0 {
			sides &^= kernel.Top << i
		}
	}
	f.backoff.report(steps)
	return sides
}

// floodCorridor floods from at, by its one way on, to the next junction, and
// returns the steps taken.
func (f *Flood) floodCorridor(at, heading point) int {
	// The corridor may be a closed loop, so never walk much further than the search has come.
	w := f.corridors.follow(at, heading, max(leastReach, side*f.work.Visits+f.corridors.walked()), true)
	if !w.deadEnd {
		f.enqueue(f.windowAround(w.end.at))
	}
	return w.steps
}

// floodChannel floods a long straight channel, if one starts after at, and
// returns its length.
func (f *Flood) floodChannel(at, heading point, width int) int {
	n := f.straightRun(at, heading, width)
	if n < worthwhileRun {
		return 0
	}
	for lane := range width {
		from := at.plus(sideways(heading), lane)
		f.markRun(from, heading, n)
		f.enqueue(f.windowAround(from.plus(heading, n)))
	}
	return n
}

// outflow finds where the flood leaves the window just visited, by the side that
// faces out: the newly marked cells there that have floor beyond them. If they
// are few and side by side, it returns the first and their number.
func (f *Flood) outflow(corner, out point) (at point, width int) {
	const last = 2*side - 1
	fresh := &f.scratch.Fresh
	var along uint64 // a bit for each fresh cell along the side
	first, step := corner, point{0, 1}
	if out.x == 0 {
		y := max(out.y, 0) * last
		even, odd := fresh[y&1][y%8][y/8], fresh[(y+1)&1][y%8][y/8]
		along = uint64(toEvenBits(uint16(even))|toEvenBits(uint16(odd))<<1) | uint64(toEvenBits(uint16(even>>16))|toEvenBits(uint16(odd>>16))<<1)<<32
		first.y += y
	} else {
		x := max(out.x, 0) * last
		along = windowColumn(&fresh[x&1], &fresh[(x+1)&1], x/2)
		first.x, step = first.x+x, point{1, 0}
	}
	if bits.OnesCount64(along) > 2*widestChannel { // some of them may be dead ends, but hardly half
		return point{}, 0
	}
	for ; along != 0; along &= along - 1 {
		switch cell := first.plus(step, bits.TrailingZeros64(along)); {
		case !f.isFloor(cell.plus(out, 1)):
		case width == 0:
			at, width = cell, 1
		case cell == at.plus(step, width):
			width++
		default:
			return point{}, 0
		}
	}
	return at, width
}
