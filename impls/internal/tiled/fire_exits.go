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
	for _, edge := range [2]struct{ y, out int }{{r.first.y, -1}, {r.last.y, 1}} {
		if bytes.IndexByte(r.row(edge.y), grid.Floor) < 0 {
			continue
		}
		hasExit = true
		for depth := 1; depth <= roundSteps; depth++ {
			r.copyFloor(edge.y+depth*edge.out, edge.y)
		}
		for x := roundSteps; x <= r.last.x+roundSteps; x += side {
			r.flagRamp(point{edge.y, x}, point{edge.out, 0})
		}
	}
	// These ramps come last, or copyFloor would copy those at the corners.
	for y := r.first.y; y <= r.last.y; y++ {
		row := r.row(y)
		if row[0] == grid.Floor {
			r.layRamp(point{y, r.first.x}, point{0, -1})
			hasExit = true
		}
		if row[len(row)-1] == grid.Floor {
			r.layRamp(point{y, r.last.x}, point{0, 1})
			hasExit = true
		}
	}
	return hasExit
}

// copyFloor makes row y's floor the same as row from's.
func (r *Race) copyFloor(y, from int) {
	dst, src, swap := r.band(y), r.band(from), (y-from)&1
	for i := range dst {
		dst[i][swap][kernel.Slot(y)], dst[i][swap^1][kernel.Slot(y)] = src[i][0][kernel.Slot(from)], src[i][1][kernel.Slot(from)]
	}
}

func (r *Race) layRamp(exit, out point) {
	r.fillRun(kernel.Floor, exit, out, roundSteps)
	r.flagRamp(exit, out)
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
