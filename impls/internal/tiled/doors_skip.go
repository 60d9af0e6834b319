package tiled

import (
	"math"
	"math/bits"

	"github.com/bfslab/bfslab/internal/kernel"
)

// trySkipping follows the corridor, if any, by which the flood leaves each side
// of the window just visited. It returns the sides that still need a visit.
func (f *Flood) trySkipping(window int, sides kernel.Sides) kernel.Sides {
	corner, steps := f.corner(window), 0
	for i, out := range directions {
		if sides&(kernel.Top<<i) == 0 {
			continue
		}
		at, alone := f.loneLeak(corner, out)
		if !alone || !f.inland(at.plus(out, 1)) {
			continue
		}
		sides &^= kernel.Top << i
		w := f.follow(at, out, &f.open, math.MaxInt, true)
		if steps += w.steps; !w.deadEnd {
			f.enqueue(f.windowAround(w.end))
		}
	}
	f.credit += steps / cellsPerCredit
	f.backoff.report(steps >= worthwhileRun)
	return sides
}

// loneLeak returns the one fresh cell on a side of the window that has floor
// beyond it, if there is exactly one.
func (f *Flood) loneLeak(corner, out point) (at point, alone bool) {
	const last = 2*side - 1
	fresh := &f.scratch.Fresh
	var along uint64 // a bit for each fresh cell along the side
	first, step := corner, point{0, 1}
	if out.x == 0 {
		y := max(out.y, 0) * last
		even, odd := fresh[y&1][y%8][y/8], fresh[(y+1)&1][y%8][y/8]
		along = uint64(spread(uint16(even))|spread(uint16(odd))<<1) | uint64(spread(uint16(even>>16))|spread(uint16(odd>>16))<<1)<<32
		first.y += y
	} else {
		x := max(out.x, 0) * last
		for y := last; y >= 0; y-- {
			along = along<<1 | uint64(fresh[(y+x)&1][y&7][y>>3&7]>>(x/2&31)&1)
		}
		first.x, step = first.x+x, point{1, 0}
	}
	leaks := 0
	for ; along != 0 && leaks < 2; along &= along - 1 {
		if cell := first.plus(step, bits.TrailingZeros64(along)); f.isFloor(cell.plus(out, 1)) {
			at, leaks = cell, leaks+1
		}
	}
	return at, leaks == 1
}
