package tiled

import (
	"math"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// cellsPerFire says when the fires are packed, and not placed one by one. The two
// cost the same at about one fire in 512 cells. This asks for twice as many,
// because packing also queues every window.
const cellsPerFire = 256

// setUp plays the first minute, after which the runner stands on colour 0.
func (r *Race) setUp(g *grid.Fire, options Options) {
	r.reset(g, g.Start(), 1)
	r.begin(options, grid.FireWall)
	r.minute = 1
	r.isLit = false
	r.hasExit = false
	r.toWallUp = r.toWallUp[:0]
	for i, old := range r.racers {
		r.racers[i] = racer{windows: old.windows[:0], sleepers: old.sleepers[:0], backoff: firstBackoff}
	}
	r.headStart = r.headStartOf(g)
	r.endHeadStartIfDue(g) // with no head start the fire moves first, since it wins ties
	r.start(runner, r.pointOf(g.Start()))
}

// headStartOf returns the last minute by which no fire can meet the runner. A fire
// that is D steps away needs D/2 minutes, even if the two run straight at each other.
func (r *Race) headStartOf(g *grid.Fire) int {
	if shouldPackFires(g) {
		return 0 // packFires uses the runner's plane as scratch, so it must run before the runner moves
	}
	start := r.pointOf(g.Start())
	nearest := math.MaxInt
	for _, cell := range g.Fires() {
		nearest = min(nearest, start.distance(r.pointOf(int(cell))))
	}
	return (nearest - 1) / 2
}

// endHeadStartIfDue places the fires, and plays the rounds that they have missed, if the next
// round would outlast the head start. It also does so once the whole grid is packed: the
// race is then a long one, and skipping waits for the fires.
func (r *Race) endHeadStartIfDue(g *grid.Fire) {
	isDue := r.minute+roundSteps > r.headStart || r.isPacked
	if r.isLit || !isDue {
		return
	}
	r.placeFires(g)
	missedRounds := (r.minute - 1) / roundSteps
	for range missedRounds {
		r.spreadFire()
	}
	r.isLit = true
}

func shouldPackFires(g *grid.Fire) bool { return len(g.Fires()) > len(g.Cells())/cellsPerFire }

// placeFires plays the fire's first minute. It stops early if the grid turns out to have no exit.
//
// Only colour 0 is kept, but a fire that starts on colour 0 is on colour 1
// after a minute. Such a fire starts a minute late instead. That changes no
// result: its arrival times and the runner's differ by an odd number, so where
// it came first it now comes first or ties, and it wins ties.
func (r *Race) placeFires(g *grid.Fire) {
	if shouldPackFires(g) {
		r.packGrid(r.packStrip)
		if r.hasExit {
			r.packFires()
		}
		return
	}
	for _, cell := range g.Fires() {
		if r.lacksExits() {
			return
		}
		r.start(fire, r.pointOf(int(cell)))
	}
}

// start plays the first minute for a racer who starts at a cell.
func (r *Race) start(who int, at point) {
	r.packWindow(r.windowAround(at), r.packStrip)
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

// packFires keeps the fires of colour 1, which start on time, in the runner's plane.
// The fires of colour 0 start late, and are in the fire's plane.
const early, late = kernel.Seen + 1, kernel.Seen

// packFires is start for all the fires at once.
func (r *Race) packFires() {
	for band := 1; band < r.bands-1; band++ {
		r.textOf(band).Pack(r.blocksOf(r.wholeBand(band)), 0, kernel.Seen, grid.Flame)
	}
	for band := 1; band < r.bands-1; band++ {
		for i := 1; i <= r.last.x/side; i++ {
			r.spreadEarlyFires(band*r.across + i)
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

// spreadEarlyFires gives the fire the floor of a block that lies beside a fire of colour 1.
func (r *Race) spreadEarlyFires(index int) {
	const firstBits, lastBits = kernel.EachLane, kernel.EachLane << 15
	block, left, right := &r.blocks[index], &r.blocks[index-1][early], &r.blocks[index+1][early]
	// rows[i+1] is FourRows(i), and at the ends are the rows above the first and below the last.
	var rows [10]uint64
	for i := range 8 {
		rows[i+1] = block[early].FourRows(i)
	}
	rows[0] = rows[8]<<16 | r.blocks[index-r.across][early].FourRows(7)>>48
	rows[9] = rows[1]>>16 | r.blocks[index+r.across][early].FourRows(0)<<48
	for i := range 8 {
		beside := rows[i+1]<<1&^firstBits | left.FourRows(i)&lastBits>>15
		if i&1 == 1 {
			beside = rows[i+1]>>1&^lastBits | right.FourRows(i)&firstBits<<15
		}
		reached := rows[i] | rows[i+1] | rows[i+2] | beside
		block[late].SetFourRows(i, block[late].FourRows(i)|reached&block[kernel.Floor].FourRows(i))
	}
}
