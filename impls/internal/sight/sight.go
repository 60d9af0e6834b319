// Package sight settles a Fire grid without a search, where straight lines prove the answer.
//
// The race splits by exit: the runner can use an exit just where they are nearer to
// it than every fire. No way is shorter than the Manhattan distance, and a clear
// line with one bend is that short. So an exit is
//
//	safe   if every fire is further than the runner, who has a clear line to it;
//	burnt  if a fire is no further, and has a clear line to it.
//
// The answer is the nearest safe exit, once every nearer exit is burnt. Any exit
// that is neither ends the try, and so does a budget. Exits are tried outwards from
// the runner. A fire over twice as far from the runner as an exit is cannot get
// there in time, so far fires are left out.
package sight

import (
	"bytes"
	"math"
	"slices"

	"github.com/bfslab/bfslab/grid"
)

// mostFires keeps the nearby fires on the stack. Each exit is tested against them all.
const mostFires = 64

type point struct{ y, x int }

func distance(a, b point) int { return max(a.y-b.y, b.y-a.y) + max(a.x-b.x, b.x-a.x) }

// A source is the runner or a fire, moved off the border.
type source struct {
	at, inside  point
	top, bottom int // its column is known to be clear between these rows
}

type view struct {
	cells      []byte
	rows, cols int
	runner     source
	fires      []source // those nearer to the runner than reach
	reach      int
	budget     int
}

// Escape returns the answer, if it is proven in half the time that a queue takes to copy the grid.
func Escape(g *grid.Fire) (minutes int, ok, proven bool) {
	copying := 6*g.Rows() + g.Cols()/2 + len(g.Cells())/40 // nanoseconds
	return within(g, copying/2)
}

// within is Escape for a budget of about so many nanoseconds.
func within(g *grid.Fire, budget int) (minutes int, ok, proven bool) {
	if g.OnBorder(g.Start()) {
		return 0, false, false
	}
	v := view{cells: g.Cells(), rows: g.Rows(), cols: g.Cols(), budget: budget}
	v.runner = v.sourceAt(g.Start())
	// Most grids have a wall close above or below the runner, and need no more than this.
	if start := v.runner.at; !v.seesRow(&v.runner, max(start.y-16, 1)) || !v.seesRow(&v.runner, min(start.y+16, v.rows-2)) {
		return 0, false, false
	}
	var fires [mostFires]source
	v.fires = fires[:0]

	start := v.runner.at
	near := min(start.y, start.x, v.rows-1-start.y, v.cols-1-start.x)
	for from, width := near, 1; from < v.rows+v.cols; from, width = from+width, 2*width {
		fit := v.addFires(g.Fires(), 2*(from+width))
		if !fit {
			return 0, false, false
		}
		exit, steps, proven := v.nearestSafe(from, from+width)
		if !proven || steps < math.MaxInt && !v.sees(&v.runner, exit) {
			return 0, false, false
		}
		if steps < math.MaxInt {
			return steps + 1, true, true
		}
	}
	return 0, false, true
}

func (v *view) inside(p point) point {
	return point{min(max(p.y, 1), v.rows-2), min(max(p.x, 1), v.cols-2)}
}

func (v *view) sourceAt(cell int) source {
	at := point{cell / v.cols, cell % v.cols}
	return source{at, v.inside(at), at.y, at.y}
}

// addFires extends v.fires to a greater reach, and reports whether they fit.
// cells holds all the grid's fires, in order.
func (v *view) addFires(cells []int32, reach int) bool {
	start := v.runner.at
	first, _ := slices.BinarySearch(cells, int32(max(start.y-reach, 0)*v.cols))
	end, _ := slices.BinarySearch(cells, int32(min(start.y+reach, v.rows)*v.cols))
	v.budget -= 4 * (end - first) // a division each
	if v.budget < 0 {
		return false
	}
	for _, cell := range cells[first:end] {
		fire := v.sourceAt(int(cell))
		if steps := distance(start, fire.at); steps < v.reach || steps >= reach {
			continue
		}
		if len(v.fires) == mostFires {
			return false
		}
		v.fires = v.fires[:len(v.fires)+1]
		v.fires[len(v.fires)-1] = fire
	}
	v.reach = reach
	return true
}

// nearestSafe returns the nearest exit that no fire can reach in time, of those
// from some Manhattan distance up to another, and whether all nearer exits are burnt.
// A corner is left out: the way to it leads over another exit.
func (v *view) nearestSafe(from, end int) (nearest point, steps int, proven bool) {
	start, steps := v.runner.at, math.MaxInt
	for _, foot := range [4]point{{0, start.x}, {v.rows - 1, start.x}, {start.y, 0}, {start.y, v.cols - 1}} {
		straight := distance(start, foot)
		for _, way := range [2]int{-1, 1} {
			along, room := point{0, way}, max(way*(1-foot.x), way*(v.cols-2-foot.x))
			if foot.y == start.y {
				along, room = point{way, 0}, max(way*(1-foot.y), way*(v.rows-2-foot.y))
			}
			for n := max(from-straight, 0); n <= room && straight+n < min(end, steps); n++ {
				exit := point{foot.y + n*along.y, foot.x + n*along.x}
				if v.budget--; v.cells[exit.y*v.cols+exit.x] != grid.Floor {
					continue
				}
				if threatened, burnt := v.threat(exit, straight+n); !threatened {
					nearest, steps = exit, straight+n
				} else if !burnt {
					return nearest, steps, false
				}
			}
		}
	}
	return nearest, steps, v.budget >= 0
}

// threat reports whether a fire may reach an exit within some steps, and whether a fire surely does.
func (v *view) threat(exit point, steps int) (threatened, burnt bool) {
	inside := v.inside(exit)
	for i := range v.fires {
		fire := &v.fires[i]
		if v.budget--; distance(fire.at, exit) > steps {
			continue
		}
		threatened = true
		if v.budget >= 0 && distance(fire.at, fire.inside) <= 1 && distance(fire.at, fire.inside)+distance(fire.inside, inside) < steps && v.sees(fire, exit) {
			return true, true
		}
	}
	return threatened, false
}

// sees reports whether there is no wall from a source up or down its column, and
// then along a row, to the cell inside an exit.
func (v *view) sees(s *source, exit point) bool {
	to := v.inside(exit)
	row := v.cells[to.y*v.cols:][min(s.inside.x, to.x) : max(s.inside.x, to.x)+1]
	v.budget -= 8 + len(row)/32
	return v.cells[s.inside.y*v.cols+s.inside.x] != grid.FireWall && v.seesRow(s, to.y) && bytes.IndexByte(row, grid.FireWall) < 0
}

// seesRow reports whether there is no wall in a source's column up or down to a row.
func (v *view) seesRow(s *source, y int) bool {
	column, top, bottom := v.cells[s.inside.x:], s.top, s.bottom
	for top > y && column[(top-1)*v.cols] != grid.FireWall {
		top--
	}
	for bottom < y && column[(bottom+1)*v.cols] != grid.FireWall {
		bottom++
	}
	v.budget -= s.top - top + bottom - s.bottom
	s.top, s.bottom = top, bottom
	return top <= y && y <= bottom
}
