package tiled

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/kernel"
)

// Flood is the engine for Doors. The zero value is ready to use.
//
// Doors needs no distances, so a visit floods its window to the end, and
// windows are visited in any order. Locked doors are walls. When the flood runs
// dry, the doors of each complete letter become floor, and it goes on.
type Flood struct {
	search
	windows     []int32 // waiting for a visit; the last goes first
	keys, doors [grid.Letters][]place
	open        passable
	backoff     backoff
}

// place is a point that takes less room, for grids with very many doors.
type place struct{ y, x int32 }

func (p place) point() point { return point{int(p.y), int(p.x)} }

// Treasure solves g, unless options let it give up, which decided reports.
func (f *Flood) Treasure(g *grid.Doors, options Options) (found, decided bool) {
	if len(g.Treasures()) == 0 {
		return false, true
	}
	defer func() { f.cells = nil }() // the grid is the caller's
	f.setUp(g, options)
	missing := g.Required()
	f.unlock(&missing)
	// Looking for a treasure costs a small part of the visits between two looks.
	visitsPerLook := 16 + len(g.Treasures())
	for len(f.windows) > 0 {
		for n := visitsPerLook; n > 0 && len(f.windows) > 0; n-- {
			f.visit()
		}
		for _, cell := range g.Treasures() {
			if f.seen(f.pointOf(int(cell))) {
				return true, true
			}
		}
		if f.givenUp() {
			return false, false
		}
		if len(f.windows) == 0 {
			f.unlock(&missing)
		}
	}
	return false, true
}

// setUp packs the floor, lists the keys and doors, and marks the start.
func (f *Flood) setUp(g *grid.Doors, options Options) {
	f.reset(g, g.Start(), 0)
	f.begin(options)
	f.windows, f.backoff = f.windows[:0], backoff{}
	f.open = passable{grid.Floor: 1, grid.Start: 1, grid.Treasure: 1}
	for letter := range grid.Letters {
		f.keys[letter], f.doors[letter] = f.keys[letter][:0], f.doors[letter][:0]
		f.open[grid.FirstKey+letter] = 1
	}

	var found [kernel.OthersBatch]int32
	packed, y, rowStart := f.first.y, f.first.y, 0
	for base := 0; base < len(f.cells); base += len(found) {
		batch := f.cells[base:min(base+len(found), len(f.cells))]
		// Pack the batch's rows just before it, so that both read the cache.
		for ; (packed-f.first.y)*f.cols < base+len(batch); packed++ {
			f.pack(kernel.Floor, packed, packed, grid.Floor)
		}
		for _, i := range found[:kernel.Others(found[:], batch, grid.Floor, grid.DoorsWall)] {
			for base+int(i) >= rowStart+f.cols {
				y, rowStart = y+1, rowStart+f.cols
			}
			f.note(batch[i], place{int32(y), int32(f.first.x + base + int(i) - rowStart)})
		}
	}
	start := f.pointOf(g.Start())
	f.set(kernel.Seen, start)
	f.enqueue(f.windowAround(start))
}

// note records a cell that is neither plain floor nor wall.
func (f *Flood) note(symbol byte, at place) {
	if grid.IsDoor(symbol) {
		f.doors[symbol-grid.FirstDoor] = append(f.doors[symbol-grid.FirstDoor], at)
		return
	}
	if grid.IsKey(symbol) {
		f.keys[symbol-grid.FirstKey] = append(f.keys[symbol-grid.FirstKey], at)
	}
	f.set(kernel.Floor+at.point().colour(), at.point())
}

// unlock counts off the keys that have been reached, and opens the doors of
// every letter that misses none.
func (f *Flood) unlock(missing *[grid.Letters]int) {
	for letter, keys := range f.keys {
		for len(keys) > 0 && f.seen(keys[len(keys)-1].point()) {
			keys = keys[:len(keys)-1]
			missing[letter]--
		}
		f.keys[letter] = keys
		if missing[letter] > 0 {
			continue
		}
		f.open[grid.FirstDoor+letter] = 1
		for _, door := range f.doors[letter] {
			at := door.point()
			f.set(kernel.Floor+at.colour(), at)
			f.enqueue(f.windowAround(at))
		}
		f.doors[letter] = f.doors[letter][:0]
	}
}

func (f *Flood) seen(at point) bool { return f.has(kernel.Seen+at.colour(), at) }

func (f *Flood) enqueue(window int) {
	if f.notes[window]&queued == 0 {
		f.notes[window] |= queued
		f.windows = append(f.windows, int32(window))
	}
}

// visit floods one window. Where the flood touches a side, the window half a
// width further that way has the place in its middle and carries on.
func (f *Flood) visit() {
	window := int(f.windows[len(f.windows)-1])
	f.windows = f.windows[:len(f.windows)-1]
	f.notes[window] &^= queued
	top, bottom := f.window(window)
	sides := kernel.Flood(top, bottom, &f.scratch)
	if f.GiveUp {
		f.charge(window)
	}
	if f.SkipRuns && sides != 0 && f.backoff.ready() {
		sides = f.trySkipping(window, sides)
	}
	for i, d := range &directions {
		if sides&(kernel.Top<<i) != 0 {
			f.enqueue(window + d.y*f.across + d.x)
		}
	}
}
