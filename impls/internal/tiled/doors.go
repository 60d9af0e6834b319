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
	windows []int32 // from number oldest on, those that wait for a visit
	oldest  int
	backoff backoff

	treasures []int32          // the treasures in the packed blocks
	letters   []kernel.Letters // the kinds that each block of one strip may hold
	found     [2]kernel.Plane  // the cells of one block that hold a kind of letter
}

// nearVisits is the least number of visits that stay near the start. Tests change it.
var nearVisits = 32

// staysNear reports whether the search may still be a short one. Until it is known to be long, it
// takes the oldest window first, and does not look for corridors, which needs the whole grid packed.
// After that it takes the newest window first, which floods a whole grid sooner.
func (f *Flood) staysNear() bool { return f.work.Visits < nearVisits || !f.isPacked }

// Treasure reports whether a treasure can be reached.
func (f *Flood) Treasure(g *grid.Doors, options Options) bool {
	if len(g.Treasures()) == 0 {
		return false
	}
	defer func() { f.grid, f.cells = nil, nil }() // the grid is the caller's
	f.setUp(g, options)
	for f.oldest < len(f.windows) {
		for n := f.visitsUntilCheck(); n > 0 && f.oldest < len(f.windows); n-- {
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

// setUp packs the start's window, and marks the start.
func (f *Flood) setUp(g *grid.Doors, options Options) {
	f.reset(g, g.Start(), 0)
	f.begin(options, grid.DoorsWall)
	f.lockAll(g)
	f.grid = g
	f.windows = f.windows[:0]
	f.oldest = 0
	f.treasures = f.treasures[:0]
	f.backoff = firstBackoff
	f.letters = buffer.Resize(f.letters, f.across-2)
	for _, symbol := range []byte("SGabcde") {
		f.corridors.pass(symbol)
	}
	start := f.pointOf(g.Start())
	f.packWindow(f.windowAround(start), f.packStrip)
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
	var window int32
	if f.staysNear() {
		window = f.windows[f.oldest]
		f.oldest++
	} else {
		last := len(f.windows) - 1
		window = f.windows[last]
		f.windows = f.windows[:last]
	}
	f.flags[window] &^= queued
	return int(window)
}

// visit floods one window. Where the flood touches a side, the window half a
// width further that way has the place in its middle and carries on.
func (f *Flood) visit(window int) {
	f.work.Visits++
	if !f.isPacked {
		f.packWindow(window, f.packStrip)
	}
	top, bottom := f.window(window)
	sides := kernel.Flood(top, bottom, f.scratch)
	if f.SkipRuns && sides != 0 && !f.staysNear() && f.backoff.ready() {
		sides = f.trySkipping(window, sides)
	}
	for i, d := range &directions {
		if sides&(kernel.Top<<i) != 0 {
			f.enqueue(window + d.y*f.across + d.x)
		}
	}
}
