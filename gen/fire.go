package gen

import (
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// The endings of a Fire case.
const (
	safe    = iota // the nearest exit is far, and safe
	detour         // the nearest exit burns, but another is safe
	trapped        // every exit burns, the closest calls by a minute or none
	endings
)

// race is a Fire sketch once its exits are open. The runner can use an exit
// just where they are nearer to it than every fire, so fires are placed by
// their distances from the exits.
type race struct {
	*sketch
	fromStart, fromExit spread.Field
	exits               []int32 // nearest first
	ownExits            bool    // they are the terrain's own, and no more may be dug
}

// stageFire places the runner, the exits and the fires. With keepExits, the
// terrain's own exits are used if it has any. It returns the exits that the runner is connected to.
func (s *sketch) stageFire(fewExits, keepExits bool) []int32 {
	r := race{sketch: s}
	region, ending := s.largestRegion(), s.turn%endings
	var start int32
	if exits := s.exitsAmong(region); keepExits && len(exits) > 0 {
		r.ownExits = true
		s.measure(&r.fromExit, exits...)
		start = s.pick(share(r.fromExit.Order, 99, 100))
	} else {
		start = s.centralCell(region)
		s.measure(&r.fromStart, start)
		count := [...]int{1, 4, max((s.Rows+s.Cols)/32, 6), mostlyOpen}[s.turn%4]
		if fewExits {
			count = s.turn%4 + 1
		}
		beyond := 70
		if ending != safe {
			beyond = 40 // leave room for a fire as far again
		}
		if ending == detour && count == 1 {
			count = 2
		}
		s.digExits(&r.fromStart, count, beyond)
	}
	s.measure(&r.fromStart, start)
	r.exits = s.exitsAmong(r.fromStart.Order)
	s.cells[start] = grid.Runner

	switch {
	case ending == trapped:
		r.burnEveryExit()
	case ending == safe || !r.burnNearestExit() && (r.ownExits || !r.burnNearestAndDig()):
		r.burnNoExit()
	}
	return s.exitsAmong(r.fromStart.Order)
}

// centralCell returns the cell of region nearest to a point near the grid's centre.
func (s *sketch) centralCell(region []int32) int32 {
	row, col := s.Rows*9/20+s.below(s.Rows/10+1), s.Cols*9/20+s.below(s.Cols/10+1)
	gap := func(cell int32) int { return abs(int(cell)/s.Cols-row) + abs(int(cell)%s.Cols-col) }
	return slices.MinFunc(region, func(a, b int32) int { return gap(a) - gap(b) })
}

// burnNoExit lights up to four fires that are too late for the nearest exit.
func (r *race) burnNoExit() {
	exit := r.exits[0]
	r.measure(&r.fromExit, exit)
	late := slices.IndexFunc(r.fromExit.Order, func(cell int32) bool {
		return r.fromExit.Distance[cell] > r.fromStart.Distance[exit]
	})
	if late < 0 {
		return
	}
	for range 1 + r.below(4) {
		r.cells[r.pick(r.fromExit.Order[late:])] = grid.Flame
	}
}

// burnNearestExit lights a fire that beats the runner to the nearest exit and
// not to some other, and reports whether there was a place for one.
func (r *race) burnNearestExit() bool {
	const tries = 3
	r.measure(&r.fromExit, r.exits[0])
	others := slices.Clone(r.exits[1:])
	// The exits that are most out of the way from the nearest are the likeliest to stay safe.
	lead := func(exit int32) int32 { return r.fromExit.Distance[exit] - r.fromStart.Distance[exit] }
	slices.SortStableFunc(others, func(a, b int32) int { return int(lead(b) - lead(a)) })
	var fromOther spread.Field
	for _, other := range others[:min(tries, len(others))] {
		r.measure(&fromOther, other)
		fire := r.justInTime(r.exits[0], func(cell int32) bool { return fromOther.Distance[cell] > r.fromStart.Distance[other] })
		if fire >= 0 {
			r.cells[fire] = grid.Flame
			return true
		}
	}
	return false
}

// burnNearestAndDig is burnNearestExit where no other exit would stay safe: it
// digs one that does.
func (r *race) burnNearestAndDig() bool {
	r.measure(&r.fromExit, r.exits[0])
	fire := r.justInTime(r.exits[0], func(int32) bool { return true })
	if fire < 0 {
		return false
	}
	fromFire := &r.fromExit
	r.measure(fromFire, fire)
	usable := slices.DeleteFunc(r.tunnels(&r.fromStart), func(t tunnel) bool {
		distance := r.fromStart.Distance[t.from]
		return distance <= r.fromStart.Distance[r.exits[0]] || distance >= fromFire.Distance[t.from]
	})
	if len(usable) == 0 {
		return false
	}
	r.cells[fire] = grid.Flame
	r.dig(usable[r.below(len(usable))])
	return true
}

// burnEveryExit lights fires, each just in time for the nearest exit still safe.
func (r *race) burnEveryExit() {
	const mostFires = 8 // each costs two searches
	exits := r.exits
	for fires := 0; len(exits) > 0 && fires < mostFires; fires++ {
		r.measure(&r.fromExit, exits[0])
		fire := r.justInTime(exits[0], func(int32) bool { return true })
		if fire < 0 {
			return // the runner stands on the exit
		}
		r.cells[fire] = grid.Flame
		fromFire := &r.fromExit
		r.measure(fromFire, fire)
		exits = slices.DeleteFunc(exits, func(exit int32) bool { return fromFire.Distance[exit] <= r.fromStart.Distance[exit] })
	}
	for _, exit := range exits {
		r.cells[exit] = grid.Flame
	}
}

// justInTime returns the allowed cell whose fire would reach exit as late as it
// can and still no later than the runner, or -1. It keeps well away from the
// start, or the race would be over at once. fromExit holds the exit's distances.
func (r *race) justInTime(exit int32, allowed func(cell int32) bool) int32 {
	deadline := r.fromStart.Distance[exit]
	best := int32(-1)
	for _, cell := range r.fromExit.Order {
		if r.fromExit.Distance[cell] > deadline {
			break
		}
		if r.cells[cell] != floor || 3*r.fromStart.Distance[cell] < 2*deadline || !allowed(cell) {
			continue
		}
		if best < 0 || r.fromExit.Distance[cell] > r.fromExit.Distance[best] || r.fromStart.Distance[cell] > r.fromStart.Distance[best] {
			best = cell
		}
	}
	return best
}
