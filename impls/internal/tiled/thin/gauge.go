package thin

import (
	"github.com/bfslab/bfslab/grid"
)

// A Gauge estimates a queue's time for a cell, which more than doubles where the
// CPU cannot foresee its branches. It takes short walks from the frontier, and
// foretells the open ways at each step from those at the twelve before.
type Gauge struct {
	surprise  int // in the latest walks, from 0 to 256
	walks     int
	untilWalk int         // nanoseconds
	next      [512]uint16 // by history: a tag, and the open ways that came after it
}

func (g *Gauge) reset() { g.surprise, g.walks, g.untilWalk = 0, 0, walkPrice }

// IsDue counts the time of some work, and reports whether to take a walk: at
// first often, and then seldom enough to cost little.
func (g *Gauge) IsDue(price int) bool {
	if g.untilWalk -= price; g.untilWalk >= 0 {
		return false
	}
	g.untilWalk = 4 * walkPrice * min(max(g.walks-2, 0), 64)
	return true
}

// Price returns the nanoseconds that a queue needs for some cells.
func (g *Gauge) Price(cells int) int {
	const foreseen, missed = 27, 55 // tenths: the least, and the most that surprise adds
	return int(int64(cells) * int64(256*foreseen+missed*g.surprise) / 2560)
}

// IsRegular reports whether most of the latest walks were foreseen.
func (g *Gauge) IsRegular() bool { return g.surprise < 64 }

func (g *Gauge) isIrregular() bool { return g.surprise > 200 }

// Walk takes one walk, from a place in a text.
func (g *Gauge) Walk(t Text, y, x int) {
	const unscored, scored = 12, 20
	if g.walks++; g.walks == 1 {
		clear(g.next[:])
	}
	moves := [4]int{-t.Stride, -1, 1, t.Stride}
	var history uint64
	misses := 0
	for at, way, n := y*t.Stride+x, uint8(0), 0; n < unscored+scored && at >= t.Stride && at < len(t.Cells)-t.Stride; n++ {
		open := isFloor(t.Cells[at-t.Stride]) | isFloor(t.Cells[at-1])<<1 | isFloor(t.Cells[at+1])<<2 | isFloor(t.Cells[at+t.Stride])<<3
		if n >= unscored {
			hash := history << (64 - 4*unscored) >> (64 - 4*unscored) * 0x9e3779b97f4a7c15
			slot, entry := &g.next[hash>>55], uint16(hash>>32)<<4|uint16(open)
			misses += int(min(*slot^entry, uint16(history&15)^uint16(open), 1))
			*slot = entry
		}
		way = wayOn[way&3][open&15]
		history, at = history<<4|uint64(open), at+moves[way&3]
	}
	g.surprise = (g.surprise + min(max(misses-3, 0)*48, 256)) / 2
}

// wayOn is where a walk goes, by its last way and those that are open: straight
// on if it can, and back only if it must. The ways are up, left, right and down.
var wayOn = func() (ways [4][16]uint8) {
	for last := range uint8(4) {
		for open := range 16 {
			for _, way := range [4]uint8{last ^ 3, last ^ 2, last ^ 1, last} {
				if open>>way&1 != 0 || way == last^3 {
					ways[last][open] = way
				}
			}
		}
	}
	return ways
}()

func isFloor(symbol byte) uint8 { return uint8((uint32(symbol^grid.Floor) - 1) >> 31) }

// sample takes up to n walks from a queue's frontier, and returns how many.
func (g *Gauge) sample(q *Queue, n int) (walks int) {
	cells := q.Waiting(0)
	if other := q.Waiting(1); len(other) > len(cells) {
		cells = other
	}
	walks = min(n, len(cells))
	for i := range walks {
		y, x := q.PlaceOf(cells[i*len(cells)/walks])
		g.Walk(q.Text(), y, x)
	}
	return walks
}
