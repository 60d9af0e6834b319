package tiled

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// cellsPerFire is where packing the fires becomes cheaper than placing each.
// The two cost the same at one fire in 64 cells at 100×100, and in 256 at 1000×1000.
const cellsPerFire = 128

// setUp packs g and plays the first minute, after which the runner stands on
// colour 0. It reports whether the grid has an exit at all.
//
// Only colour 0 is kept, but a fire that starts on colour 0 is on colour 1
// after a minute. Such a fire starts a minute late instead. That changes no
// result: its arrival times and the runner's differ by an odd number, so where
// it came first it now comes first or ties, and it wins ties.
func (r *Race) setUp(g *grid.Fire, options Options) (hasExit bool) {
	r.reset(g, g.Start(), 1)
	r.begin(options, grid.FireWall)
	r.minute, r.toWallUp = 1, r.toWallUp[:0]
	for i, old := range r.racers {
		r.racers[i] = racer{windows: old.windows[:0], sleepers: old.sleepers[:0], backoff: firstBackoff}
	}
	if !r.packFloor() {
		return false
	}
	if len(g.Fires()) > len(r.cells)/cellsPerFire {
		r.packFires()
	} else {
		for _, cell := range g.Fires() {
			r.start(fire, r.pointOf(int(cell)))
		}
	}
	r.start(runner, r.pointOf(g.Start()))
	return true
}

// start plays the first minute for a racer who starts at a cell.
func (r *Race) start(who int, at point) {
	if at.colour() == 0 {
		r.claim(who, at)
		return
	}
	for _, d := range directions {
		if next := at.plus(d, 1); r.isFloor(next) {
			r.claim(who, next)
		}
	}
}

// packFires is start for all the fires at once. It borrows the runner's plane
// for the fires of colour 1.
func (r *Race) packFires() {
	const early, late = kernel.Seen + 1, kernel.Seen
	r.pack(kernel.Seen, grid.Flame)
	for y := r.first.y; y <= r.last.y; y++ {
		above, band, below := r.band(y-1), r.band(y), r.band(y+1)
		up, slot, down := kernel.Slot(y-1), kernel.Slot(y), kernel.Slot(y+1)
		for i := 1; i < len(band)-1; i++ {
			row := band[i][early][slot]
			if y&1 == 0 {
				row |= row<<1 | band[i-1][early][slot]>>15
			} else {
				row |= row>>1 | band[i+1][early][slot]<<15
			}
			reached := row | above[i][early][up] | below[i][early][down]
			band[i][late][slot] |= reached & band[i][kernel.Floor][slot]
		}
	}
	for i := range r.blocks {
		r.blocks[i][early] = kernel.Plane{}
	}
	for y := roundSteps; y <= r.last.y+roundSteps; y += side {
		for x := roundSteps; x <= r.last.x+roundSteps; x += side {
			r.enqueue(fire, r.windowAround(point{y, x}))
		}
	}
}
