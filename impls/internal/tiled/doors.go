package tiled

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// Flood is the engine for Doors. The zero value is ready to use.
//
// Doors needs no distances, so a visit floods its window to the end, and
// windows are visited in any order. Locked doors are walls. Every few visits it
// looks for treasures and keys, and the doors of each complete letter become floor.
type Flood struct {
	search
	locks
	windows []int32 // waiting for a visit; the last goes first
	backoff backoff
}

// Treasure reports whether a treasure can be reached.
func (f *Flood) Treasure(g *grid.Doors, options Options) bool {
	if len(g.Treasures()) == 0 {
		return false
	}
	defer func() { f.cells = nil }() // the grid is the caller's
	f.setUp(g, options)
	f.unlock()
	// A look costs a small part of the visits between two. Opening doors at once,
	// and not when the flood runs dry, saves about a tenth of the time on rough ground.
	visitsPerLook := 16 + len(g.Treasures())
	for len(f.windows) > 0 {
		for n := visitsPerLook; n > 0 && len(f.windows) > 0; n-- {
			f.visit()
		}
		for _, cell := range g.Treasures() {
			if f.seen(f.pointOf(int(cell))) {
				return true
			}
		}
		f.unlock()
	}
	return false
}

// setUp packs g and marks the start.
func (f *Flood) setUp(g *grid.Doors, options Options) {
	f.reset(g, g.Start(), 0)
	f.begin(options, grid.DoorsWall)
	f.windows, f.backoff = f.windows[:0], firstBackoff
	f.packFloor(g)
	f.corridors.pass(grid.Start)
	f.corridors.pass(grid.Treasure)
	for _, cell := range g.Treasures() {
		at := f.pointOf(int(cell))
		f.set(kernel.Floor+at.colour(), at)
	}
	start := f.pointOf(g.Start())
	f.set(kernel.Floor, start)
	f.set(kernel.Seen, start)
	f.enqueue(f.windowAround(start))
}

func (f *Flood) enqueue(window int) {
	if f.flags[window]&queued == 0 {
		f.flags[window] |= queued
		f.windows = append(f.windows, int32(window))
	}
}

// visit floods one window. Where the flood touches a side, the window half a
// width further that way has the place in its middle and carries on.
func (f *Flood) visit() {
	window := int(f.windows[len(f.windows)-1])
	f.windows = f.windows[:len(f.windows)-1]
	f.flags[window] &^= queued
	f.work.Visits++
	top, bottom := f.window(window)
	sides := kernel.Flood(top, bottom, f.scratch)
	if f.SkipRuns && sides != 0 && f.backoff.ready() {
		sides = f.trySkipping(window, sides)
	}
	for i, d := range &directions {
		if sides&(kernel.Top<<i) != 0 {
			f.enqueue(window + d.y*f.across + d.x)
		}
	}
}
