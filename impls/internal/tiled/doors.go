package tiled

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// Flood is the engine for Doors. The zero value is ready to use.
//
// Doors needs no distances, so a visit floods its window to the end, and
// windows are visited in any order. Locked doors are walls. Every few visits it
// checks for treasures and keys, and the doors of each complete letter become floor.
type Flood struct {
	search
	locks
	grid    *grid.Doors
	windows []int32 // waiting for a visit, the oldest first
	backoff backoff

	treasures []int32          // the treasures in the packed bands
	letters   []kernel.Letters // the kinds that each block of one band may hold
	found     [2]kernel.Plane  // the cells of one block that hold a kind of letter
}

// nearVisits is how many visits stay near the start, in case the search ends there. They take
// the oldest window first, and do not look for corridors, which needs the whole grid packed.
// Later visits take the newest window first, which floods a whole grid sooner. Tests change it.
var nearVisits = 32

// Treasure reports whether a treasure can be reached.
func (f *Flood) Treasure(g *grid.Doors, options Options) bool {
	if len(g.Treasures()) == 0 {
		return false
	}
	defer func() { f.grid, f.cells, f.treasures = nil, nil, nil }() // the grid is the caller's
	f.setUp(g, options)
	for len(f.windows) > 0 {
		for n := f.visitsUntilCheck(); n > 0 && len(f.windows) > 0; n-- {
			f.visit(f.takeWindow())
		}
		for _, cell := range f.treasures {
			if f.seen(f.pointOf(int(cell))) {
				return true
			}
		}
		f.unlock()
	}
	return false
}

// visitsUntilCheck spaces the checks for treasures and keys. They come quickly at first, in
// case the search ends early, and later so rarely that they are cheap next to the visits.
// Opening doors at a check, and not when the flood runs dry, saves about a tenth of the time on rough ground.
func (f *Flood) visitsUntilCheck() int {
	return min(1+len(f.treasures)/16+f.work.Visits/2, 16+len(f.treasures))
}

// setUp packs the start's band, and marks the start.
func (f *Flood) setUp(g *grid.Doors, options Options) {
	f.reset(g, g.Start(), 0)
	f.begin(options, grid.DoorsWall)
	f.lockAll(g)
	f.grid, f.windows, f.backoff = g, f.windows[:0], firstBackoff
	f.backoff.wait = nearVisits
	f.letters = buffer.Resize(f.letters, f.across-2)
	for _, symbol := range []byte("SGabcde") {
		f.corridors.pass(symbol)
	}
	start := f.pointOf(g.Start())
	f.pack(span{start.y / side, start.y/side + 1})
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

// takeWindow removes the next window to visit from the queue.
func (f *Flood) takeWindow() int {
	last := len(f.windows) - 1
	window := f.windows[last]
	if f.work.Visits < nearVisits {
		window = f.windows[0]
		copy(f.windows, f.windows[1:])
	}
	f.windows = f.windows[:last]
	f.flags[window] &^= queued
	return int(window)
}

// visit floods one window. Where the flood touches a side, the window half a
// width further that way has the place in its middle and carries on.
func (f *Flood) visit(window int) {
	f.work.Visits++
	if window < f.packed.top*f.across || window >= (f.packed.end-1)*f.across {
		f.pack(span{window / f.across, window/f.across + 2})
	}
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
