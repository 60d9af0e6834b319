package tiled

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/internal/kernel"
)

// Flood is the engine for Doors. The zero value is ready to use.
//
// Doors needs no distances, so a visit floods its window to the end, and
// windows are visited in any order. Locked doors are walls. When the flood runs
// dry, the doors of each complete letter become floor, and it goes on.
type Flood struct {
	search
	windows []int32        // waiting for a visit; the last goes first
	places  [kinds][]place // the cells that are neither plain floor nor wall
	finds   []kernel.Find
	backoff backoff
}

// The kinds of place. A key's or a door's letter is added.
const (
	keys  = 0
	doors = grid.Letters
	plain = 2 * grid.Letters // the start and the treasures
	kinds = plain + 1
)

var kindOf = [256]uint8{
	'a': keys, 'b': keys + 1, 'c': keys + 2, 'd': keys + 3, 'e': keys + 4,
	'A': doors, 'B': doors + 1, 'C': doors + 2, 'D': doors + 3, 'E': doors + 4,
	grid.Start: plain, grid.Treasure: plain,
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
	f.reset(g, grid.DoorsWall, g.Start(), 0)
	f.begin(options)
	f.windows, f.backoff = f.windows[:0], backoff{}
	f.open[grid.Start], f.open[grid.Treasure] = true, true
	for kind := range f.places {
		f.places[kind] = f.places[kind][:0]
	}
	f.finds = buffer.Resize(f.finds, f.across)
	for y := f.first.y; y <= f.last.y; y++ {
		row := f.source(y)
		for _, find := range kernel.PackFloor(f.band(y)[1:f.across-1], y%side, row, f.cols, grid.Floor, grid.DoorsWall, f.finds) {
			for x, more := 0, true; more; {
				x, more = find.Pop()
				places := &f.places[kindOf[row[x]]]
				*places = append(*places, place{int32(y), int32(f.first.x + x)})
			}
		}
	}
	f.makeFloor(f.places[plain])
	for letter := range grid.Letters {
		f.makeFloor(f.places[keys+letter])
		f.open[grid.FirstKey+letter] = true
	}
	start := f.pointOf(g.Start())
	f.set(kernel.Seen, start)
	f.enqueue(f.windowAround(start))
}

func (f *Flood) makeFloor(places []place) {
	for _, at := range places {
		f.set(kernel.Floor+at.point().colour(), at.point())
	}
}

// unlock counts off the keys that have been reached, and opens the doors of
// every letter that misses none.
func (f *Flood) unlock(missing *[grid.Letters]int) {
	for letter := range grid.Letters {
		left := f.places[keys+letter]
		for len(left) > 0 && f.seen(left[len(left)-1].point()) {
			left = left[:len(left)-1]
			missing[letter]--
		}
		f.places[keys+letter] = left
		if missing[letter] > 0 {
			continue
		}
		opened := f.places[doors+letter]
		f.open[grid.FirstDoor+letter], f.places[doors+letter] = true, opened[:0]
		f.makeFloor(opened)
		for _, door := range opened {
			f.enqueue(f.windowAround(door.point()))
		}
	}
}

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
