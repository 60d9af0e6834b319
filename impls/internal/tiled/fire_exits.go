package tiled

import (
	"bytes"
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// This file lays a ramp beyond each exit, and looks for the runner on them. A
// ramp is no short cut to anywhere, and whoever wins an exit wins its ramp.

// packFloor packs the floor and the ramps, and reports whether there is any exit.
func (r *Race) packFloor() (hasExit bool) {
	r.pack(kernel.Floor, grid.Floor)
	// The sides come first, since they read whole columns of blocks.
	left, right := r.laySideRamps(r.first.x, -1), r.laySideRamps(r.last.x, 1)
	top, bottom := r.layEndRamps(r.first.y, -1), r.layEndRamps(r.last.y, 1)
	return left || right || top || bottom
}

// laySideRamps copies the border's column x outwards, and reports whether that has an exit.
func (r *Race) laySideRamps(x, out int) (hasExit bool) {
	for y := side; y <= r.last.y; y += side {
		exits := r.column(point{y, x})
		if exits == 0 {
			continue
		}
		hasExit = true
		for depth := 1; depth <= roundSteps; depth++ {
			r.fillColumn(kernel.Floor, point{y, x + depth*out}, exits)
		}
		r.flagRamp(point{y, x}, point{0, out})
		r.flagRamp(point{y + side - 1, x}, point{0, out})
	}
	return hasExit
}

// layEndRamps is laySideRamps for the border's row y. It also copies a corner's side
// ramp, into a square. No cell of that is deeper than its distance from the corner.
func (r *Race) layEndRamps(y, out int) (hasExit bool) {
	if bytes.IndexByte(r.row(y), grid.Floor) < 0 {
		return false
	}
	for depth := 1; depth <= roundSteps; depth++ {
		r.copyFloor(y+depth*out, y)
	}
	for x := roundSteps; x <= r.last.x+roundSteps; x += side {
		r.flagRamp(point{y, x}, point{out, 0})
	}
	return true
}

// copyFloor makes row y's floor the same as row from's.
func (r *Race) copyFloor(y, from int) {
	dst, src, swap := r.band(y), r.band(from), (y-from)&1
	for i := range dst {
		dst[i][swap][kernel.Slot(y)], dst[i][swap^1][kernel.Slot(y)] = src[i][0][kernel.Slot(from)], src[i][1][kernel.Slot(from)]
	}
}

// flagRamp flags the one or two windows whose tiles hold the ramp from exit.
func (r *Race) flagRamp(exit, out point) {
	r.flags[r.windowAround(exit)] |= nearExit
	r.flags[r.windowAround(exit.plus(out, roundSteps))] |= nearExit
}

// depthOnRamps returns how far along a ramp the runner has come: 0 on an exit,
// and less where they are still inside.
func (r *Race) depthOnRamps() int {
	depth := -1
	for _, window := range r.racers[runner].windows {
		if r.flags[window]&nearExit == 0 {
			continue
		}
		corner := r.corner(int(window))
		top, bottom := r.window(int(window))
		for y := roundSteps; y < roundSteps+side; y++ {
			pair, slot := top, kernel.Slot(y)
			if y >= side {
				pair = bottom
			}
			row := uint32(pair[0][kernel.Seen+runner][slot]) | uint32(pair[1][kernel.Seen+runner][slot])<<16
			if row != 0 {
				left, right := inWindow(corner, 0, y, bits.TrailingZeros32(row)), inWindow(corner, 0, y, bits.Len32(row)-1)
				depth = max(depth, r.first.y-left.y, left.y-r.last.y, r.first.x-left.x, right.x-r.last.x)
			}
		}
	}
	return depth
}
