package flood

import (
	"math"
	"math/bits"
	"slices"
)

// A flood need not cover the grid, only reach its prizes. So once all tiles are
// packed, and if the prizes are few, windows head for each in turn. That only
// changes the order of the visits: what is passed by stays queued.

const (
	mostTargets = 32
	cellsPerAim = 256 // flooded in order, for each visit out of order
	mostMisses  = 4   // visits in a row that bring a target no nearer
)

// A target is a prize.
type target struct {
	y, x  int
	tried bool // since the last door opened
}

func (t *target) distance(y, x int) int { return max(t.y-y, y-t.y) + max(t.x-x, x-t.x) }

// findTargets lists the prizes, nearest to the start first, unless they are many.
func (e *Engine) findTargets() {
	e.targets = e.targets[:0]
	for tile, s := range e.state {
		if s&hasPrizes == 0 {
			continue
		}
		top, left := e.corner(tile * tileRows)
		for y, cells := range tileOf(e.letters, tile*tileRows) {
			for cells &= e.Floor[tile*tileRows+y]; cells != 0; cells &= cells - 1 {
				if len(e.targets) == mostTargets {
					e.targets = e.targets[:0]
					return
				}
				e.targets = append(e.targets, target{y: top + y, x: left + e.firstOf(cells)})
			}
		}
	}
	y, x := e.grid.Start()/e.Cols, e.grid.Start()%e.Cols
	slices.SortFunc(e.targets, func(a, b target) int { return a.distance(y, x) - b.distance(y, x) })
}

// aimIfPaid aims, if the flood is wide and has done enough in order since so many
// aimed visits: a treasure may lie close by, the other way. It returns its visits.
func (e *Engine) aimIfPaid(aimed int) (visits int) {
	w, before := &e.work, e.work
	if aimed*cellsPerAim < w.Cells && w.Cells+w.Aimed > w.Visits*wideFlood*2/3 {
		e.aim()
	}
	w.Aimed, w.Cells = w.Aimed+w.Cells-before.Cells, before.Cells
	return w.Visits - before.Visits
}

// aim heads for the first target that is worth a try.
func (e *Engine) aim() {
	i := slices.IndexFunc(e.targets, func(t target) bool { return !t.tried && !e.hasReached(t.y, t.x) })
	if i < 0 {
		return
	}
	t := &e.targets[i]
	t.tried = true
	nearest, fresh := math.MaxInt, len(e.rims)-e.nextRim
	for misses := 0; misses < mostMisses && !e.hasReached(t.y, t.x) && e.goesOn(); misses++ {
		r, distance := e.nearestRim(t, e.rims[max(len(e.rims)-fresh, e.nextRim):])
		if distance == math.MaxInt {
			break
		}
		if distance < nearest {
			nearest, misses = distance, -1
		}
		e.visit(&r)
		fresh = 3 * mostMisses
	}
}

// nearestRim returns the open cell at an end of some rims that is nearest to a target, as a rim.
func (e *Engine) nearestRim(t *target, rims []rim) (nearest rim, distance int) {
	distance = math.MaxInt
	for i := range rims {
		r := rims[i]
		top, left := e.corner(int(r.word))
		if left += int(r.x); r.cells == 0 || t.distance(top, left)-tileCols >= distance || !e.trim(&r) {
			continue
		}
		for _, cell := range [2]uint64{r.cells & -r.cells, 1 << 63 >> bits.LeadingZeros64(r.cells)} {
			y, x := top, left+e.firstOf(cell)
			if r.right != 0 {
				y, x = top+bits.TrailingZeros64(cell), left
			}
			end := rim{cell, r.word, r.x, r.down, r.right, r.lean}
			if d := t.distance(y, x); d < distance && e.trim(&end) {
				nearest, distance = end, d
			}
		}
	}
	return nearest, distance
}
