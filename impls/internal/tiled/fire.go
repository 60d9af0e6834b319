package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// The two racers. Each marks its cells in the plane kernel.Seen + its number.
const (
	fire   = 0
	runner = 1
)

// Race is the engine for Fire. The zero value is ready to use.
//
// Time moves in rounds of 16 minutes, the fire's and then the runner's. Within
// a round each ignores the other, and at its end drops the cells that the other
// holds. That is exact, because the runner can use a cell just where they are
// nearer to it than every fire: fire that could cut their shortest path would
// reach its end no later.
type Race struct {
	search
	minute   int // the planes hold the cells of colour 0 as of this minute
	racers   [2]racer
	pending  []visit // of the racer whose turn it is
	toWallUp []point // corridor cells to wall up when the round ends
}

type racer struct {
	windows  []int32 // those whose tile holds some of the frontier
	sleepers []sleeper
	backoff  backoff
}

// visit holds a window's cells as they were when the round began. Windows
// overlap, so reading them later would let a cell move twice in one round.
type visit struct {
	window int
	seeds  kernel.Snapshot
}

// Escape returns the least minutes in which the runner leaves the grid.
func (r *Race) Escape(g *grid.Fire, options Options) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	defer func() { r.cells = nil }() // the grid is the caller's
	hasExit := r.setUp(g, options)
	if !hasExit {
		return 0, false
	}
	for len(r.racers[runner].windows)+len(r.racers[runner].sleepers) > 0 {
		r.skipIdleRounds()
		r.minute += roundSteps
		r.advance(fire, r.takeWindows(fire))
		r.wake(fire)

		// The windows with an exit go first: in the last round the others are not needed.
		withExit := r.exitsFirst(r.racers[runner].windows)
		visits := r.takeWindows(runner)
		r.advance(runner, visits[:withExit])
		if depth := r.depthOnRamps(); depth >= 0 {
			return r.minute - depth + 1, true
		}
		r.advance(runner, visits[withExit:])
		r.wake(runner)
		r.wallUpBehind()
	}
	return 0, false
}

// takeWindows empties a racer's queue, and returns a visit for each window in it.
// The visits are valid until the next call.
func (r *Race) takeWindows(who int) []visit {
	racer, plane := &r.racers[who], kernel.Seen+who&1
	if cap(r.pending) < len(racer.windows) {
		r.pending = make([]visit, 2*len(racer.windows))
	}
	visits := r.pending[:len(racer.windows)]
	for i, window := range racer.windows {
		r.flags[window] &^= queued << (who & 1)
		top, bottom := r.window(int(window))
		v := &visits[i]
		v.window = int(window)
		kernel.Snap(&v.seeds, top, bottom, plane)
	}
	racer.windows = racer.windows[:0]
	return visits
}

// advance makes some of a racer's visits in the round that ends at r.minute.
func (r *Race) advance(who int, visits []visit) {
	racer := &r.racers[who]
	r.work.Visits += len(visits)
	for i := range visits {
		v := &visits[i]
		top, bottom := r.window(v.window)
		footprint := kernel.Advance(top, bottom, who, &v.seeds, r.scratch)
		if r.SkipRuns && footprint != 0 && racer.backoff.ready() {
			footprint = r.trySkipping(who, v.window, footprint)
		}
		for footprint != 0 {
			tile := &tileOfFootprintBit[bits.TrailingZeros32(footprint)&31]
			r.enqueue(who, v.window+int(tile.down)*r.across+int(tile.right))
			footprint &^= tile.bits
		}
	}
}

func (r *Race) enqueue(who, window int) {
	if flag := uint8(queued) << (who & 1); r.flags[window]&flag == 0 {
		r.flags[window] |= flag
		r.racers[who&1].windows = append(r.racers[who&1].windows, int32(window))
	}
}

// claim gives a free cell of colour 0 to a racer's frontier.
func (r *Race) claim(who int, at point) {
	if !r.taken(at) {
		r.set(kernel.Seen+who, at)
		r.enqueue(who, r.windowAround(at))
	}
}

// taken reports whether either racer holds a cell of colour 0.
func (r *Race) taken(at point) bool {
	return r.has(kernel.Seen+fire, at) || r.has(kernel.Seen+runner, at)
}

// A window covers its own tile and parts of the eight around it. tileOfFootprintBit
// says in which of them each bit of a footprint lies, and which bits lie there too.
var tileOfFootprintBit = func() (tiles [32]struct {
	bits        uint32
	down, right int8
}) {
	offset := [4]int8{-1, 0, 0, 1} // of each quarter of the window
	for i := range tiles {
		tiles[i].down, tiles[i].right = offset[i/8], offset[i%4]
		for j := range tiles {
			if offset[j/8] == tiles[i].down && offset[j%4] == tiles[i].right {
				tiles[i].bits |= 1 << j
			}
		}
	}
	return tiles
}()
