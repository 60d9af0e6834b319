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
	minute    int  // the planes hold the cells of colour 0 as of this minute
	headStart int  // the last minute by which no fire can meet the runner
	isLit     bool // the fires are placed, and have caught up with the runner
	hasExit   bool // in the packed blocks
	racers    [2]racer
	toWallUp  []point // corridor cells to wall up when the round ends

	// The windows that the racer whose turn it is visits, and their cells as they were when the
	// round began. Windows overlap, so reading them later would let a cell move twice in one round.
	visits []int32
	seeds  []kernel.Snapshot
}

type racer struct {
	windows  []int32 // the windows whose tile holds some of the frontier
	sleepers []sleeper
	backoff  backoff
}

func (r *racer) hasFrontier() bool { return len(r.windows) > 0 || len(r.sleepers) > 0 }

// Escape returns the least minutes in which the runner leaves the grid.
func (r *Race) Escape(g *grid.Fire, options Options) (minutes int, ok bool) {
	if g.OnBorder(g.Start()) {
		return 1, true
	}
	defer func() { r.cells = nil }() // the grid is the caller's
	r.setUp(g, options)
	for r.racers[runner].hasFrontier() && !r.lacksExits() {
		r.endHeadStartIfDue(g)
		r.skipIdleRounds()
		r.minute += roundSteps
		r.spreadFire()

		// The windows with an exit go first: in the last round the others are not needed.
		r.packWindows(runner)
		withExit := r.exitsFirst(r.racers[runner].windows)
		r.takeWindows(runner)
		r.advance(runner, 0, withExit)
		if depth := r.depthOnRamps(); depth >= 0 {
			return r.minute - depth + 1, true
		}
		r.advance(runner, withExit, len(r.visits))
		r.wake(runner)
		r.wallUpBehind()
	}
	return 0, false
}

// spreadFire plays the fire's part of a round.
func (r *Race) spreadFire() {
	r.packWindows(fire)
	r.takeWindows(fire)
	r.advance(fire, 0, len(r.visits))
	r.wake(fire)
}

// packWindows packs the windows in a racer's queue.
func (r *Race) packWindows(who int) {
	windows := r.racers[who].windows
	for i := 0; i < len(windows) && !r.isPacked; i++ {
		r.packWindow(int(windows[i]), r.packStrip)
	}
}

// lacksExits reports whether the whole grid is known to have no exit.
func (r *Race) lacksExits() bool { return r.isPacked && !r.hasExit }

// takeWindows moves a racer's queue to r.visits, and fills in r.seeds.
func (r *Race) takeWindows(who int) {
	racer, plane := &r.racers[who], kernel.Seen+who&1
	r.visits = append(r.visits[:0], racer.windows...)
	racer.windows = racer.windows[:0]
	if len(r.seeds) < len(r.visits) {
		r.seeds = make([]kernel.Snapshot, 2*len(r.visits))
	}
	for i, window := range r.visits {
		r.flags[window] &^= queued << (who & 1)
		top, bottom := r.window(int(window))
		kernel.Snap(&r.seeds[i], top, bottom, plane)
	}
}

// advance makes a racer's visits from first up to end, in the round that ends at r.minute.
// It makes them two at a time, unless a look for corridors is due.
func (r *Race) advance(who, first, end int) {
	backoff := &r.racers[who].backoff
	skips := r.SkipRuns && r.isPacked && r.isLit // a corridor may lead anywhere, and to any fire
	r.work.Visits += end - first
	for i := first; i < end; {
		window := int(r.visits[i])
		top, bottom := r.window(window)
		if i+2 <= end && (!skips || backoff.passOver(2)) {
			second := int(r.visits[i+1])
			secondTop, secondBottom := r.window(second)
			seeds := (*[2]kernel.Snapshot)(r.seeds[i : i+2])
			footprint, secondFootprint := kernel.AdvanceTwo(top, bottom, secondTop, secondBottom, who, seeds, r.scratch)
			r.enqueueTiles(who, window, footprint)
			r.enqueueTiles(who, second, secondFootprint)
			i += 2
			continue
		}
		footprint := kernel.Advance(top, bottom, who, &r.seeds[i], r.scratch)
		if skips && footprint != 0 && backoff.ready() {
			footprint = r.trySkipping(who, window, footprint)
		}
		r.enqueueTiles(who, window, footprint)
		i++
	}
}

// enqueueTiles queues the windows whose tiles lie under the footprint of a visit to window.
func (r *Race) enqueueTiles(who, window int, footprint uint32) {
	for footprint != 0 {
		tile := &tileOfFootprintBit[bits.TrailingZeros32(footprint)&31]
		r.enqueue(who, window+int(tile.down)*r.across+int(tile.right))
		footprint &^= tile.bits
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
