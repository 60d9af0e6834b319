package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// This file lays a ramp beyond each exit, and looks for the runner on them. A
// ramp is no short cut to anywhere, and whoever wins an exit wins its ramp.

// packStrip packs a strip's floor, and lays the ramps of its exits.
func (r *Race) packStrip(s strip) {
	r.textOf(s.band).Pack(r.blocksOf(s), s.left-1, kernel.Floor, grid.Floor)
	// The sides come first, since they read whole columns of blocks.
	s = r.withSideMargins(s)
	if s.left == 0 {
		r.laySideRamps(point{s.band * side, r.first.x}, -1)
	}
	if s.end == r.across {
		r.laySideRamps(point{s.band * side, r.last.x}, 1)
	}
	if s.band == r.first.y/side {
		r.layEndRamps(s, r.first.y, -1)
	}
	if s.band == r.last.y/side {
		r.layEndRamps(s, r.last.y, 1)
	}
}

// laySideRamps copies the border's column outwards, in the block of a cell on it.
func (r *Race) laySideRamps(border point, out int) {
	exits := r.column(border)
	if exits == 0 {
		return
	}
	start, first, next := rampSpan(border.x, out)
	fill(r.block(point{border.y, start}), kernel.Floor, exits, first)
	if next != 0 {
		fill(r.block(point{border.y, start + side}), kernel.Floor, exits, next)
	}
	r.flagExit(border)
}

// layEndRamps is laySideRamps for a strip's part of the border's row y. It also copies a corner's
// side ramp, into a square. No cell of that is deeper than its distance from the corner.
func (r *Race) layEndRamps(s strip, y, out int) {
	start, first, next := rampSpan(y, out)
	for x := s.left * side; x < s.end*side; x += side {
		exits := r.row(point{y, x})
		if exits == 0 {
			continue
		}
		fill(r.block(point{start, x}), kernel.Floor, first, exits)
		if next != 0 {
			fill(r.block(point{start + side, x}), kernel.Floor, next, exits)
		}
		r.flagExit(point{y, max(x, side)}) // no window lies left of the margin, whose only ramp is a corner's
	}
}

// rampSpan returns the first row or column of the ramps beyond a border,
// and the lines that they cover in its block and in the next.
func rampSpan(border, out int) (start int, first, next uint32) {
	start = min(border+out, border+out*roundSteps)
	span := uint64(1<<roundSteps-1) << (start % side)
	return start, uint32(span), uint32(span >> side)
}

// flagExit flags the four windows that share at's block. Only a visit to one of them can
// reach an exit there, and the exit's ramp lies in their tiles.
func (r *Race) flagExit(at point) {
	r.hasExit = true
	i := r.index(at)
	for _, window := range [4]int{i, i - 1, i - r.across, i - r.across - 1} {
		r.flags[window] |= holdsExit
	}
}

// exitsFirst moves the windows that hold an exit to the front, and counts them.
func (r *Race) exitsFirst(windows []int32) (n int) {
	for i, window := range windows {
		if r.flags[window]&holdsExit != 0 {
			windows[i], windows[n] = windows[n], window
			n++
		}
	}
	return n
}

// depthOnRamps returns how far along a ramp the runner has come: 0 on an exit,
// and less where they are still inside.
func (r *Race) depthOnRamps() int {
	depth := -1
	for _, window := range r.racers[runner].windows {
		if r.flags[window]&holdsExit == 0 {
			continue
		}
		r.packWindow(int(window), r.packStrip) // it has only just been queued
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
