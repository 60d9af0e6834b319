// Package picture draws a case with its route: as text, as a PNG, and as an
// animated GIF of the race or of the doors opening.
//
// [NewScene] solves the case with package route, and works out when each cell burns or is reached (scene.go).
// A painter draws the scene as it is at one time (painter.go), with a legend. A still picture is
// one such frame, and an animation is sixty at most (encode.go). [Scene.Text] draws in characters (text.go).
//
// A large grid is scaled down, and several cells then share a place. What matters most keeps it: the
// start, then a treasure, then fires and keys, then the route. Every picture uses one palette (palette.go).
package picture

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/route"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// A Scene is a solved case, ready to draw.
type Scene struct {
	spread.Shape
	cells   []byte
	problem grid.Problem
	wall    byte
	Caption string  // the answer, in words
	steps   string  // the route
	path    []int32 // its cells, from the start on

	// Time is minutes in Fire. In Doors it counts the cells that have been reached.
	changesAt []int32 // by cell: when it catches fire or is reached, or spread.Unreached
	runnerAt  []int32 // by cell: when the runner could first be there unburnt
	lastFire  int32   // when the last cell catches fire
	end       int32   // when the case is decided
	opened    []byte  // the letters, from 0, in the order in which they open
	openedAt  []int
}

// CheckSize refuses a case whose searches would need over a gigabyte.
func CheckSize(g grid.Grid) error {
	if len(g.Cells()) > 25_000_000 {
		return fmt.Errorf("size %d×%d is over the limit of 25 million cells for a drawing; bfslab solve --route takes any size",
			g.Rows(), g.Cols())
	}
	return nil
}

// NewScene solves g, which may also be a bare terrain.
func NewScene(g grid.Grid) *Scene {
	s := &Scene{Shape: spread.Shape{Rows: g.Rows(), Cols: g.Cols()}, cells: g.Cells(), problem: grid.ProblemOf(g), wall: grid.FireWall}
	switch g := g.(type) {
	case *grid.Fire:
		s.stageFire(g)
	case *grid.Doors:
		s.wall = grid.DoorsWall
		s.stageDoors(g)
	default:
		s.Caption = "a map"
	}
	s.Caption = fmt.Sprintf("%d×%d: %s", s.Rows, s.Cols, s.Caption)
	return s
}

func (s *Scene) stageFire(g *grid.Fire) {
	way := route.Escape(g)
	var fire, runner spread.Field
	fire.Fill(s.Shape, s.cells, s.wall, g.Fires()...)
	runner.Fill(s.Shape, s.cells, s.wall, int32(g.Start()))
	s.changesAt = fire.Distance
	s.runnerAt = runner.Distance
	if len(fire.Order) > 0 {
		s.lastFire = fire.Distance[fire.Order[len(fire.Order)-1]]
	}
	for _, cell := range runner.Order {
		if burns := fire.Distance[cell]; burns != spread.Unreached && burns <= runner.Distance[cell] {
			s.runnerAt[cell] = spread.Unreached
		} else {
			s.end = max(s.end, runner.Distance[cell]+1)
		}
	}
	s.Caption = "IMPOSSIBLE, " + way.Reason()
	if way.Escapes {
		s.Caption = fmt.Sprintf("out at minute %d", way.Minutes())
		s.end = int32(len(way.Steps))
		s.follow(g.Start(), way.Steps)
	}
}

func (s *Scene) stageDoors(g *grid.Doors) {
	way := route.Treasure(g)
	tree := spread.Explore(g)
	s.end = int32(len(tree.Order))
	s.changesAt = slices.Repeat([]int32{spread.Unreached}, len(s.cells))
	for i, cell := range tree.Order {
		s.changesAt[cell] = int32(i)
	}
	s.opened = tree.Opened
	s.openedAt = tree.OpenedAt
	s.Caption = "NO, " + way.Reason()
	if way.Found {
		s.Caption = fmt.Sprintf("YES, at step %d", len(way.Steps))
		s.follow(g.Start(), way.Steps)
	}
}

func (s *Scene) follow(start int, steps string) {
	s.steps = steps
	s.path = append(make([]int32, 0, len(steps)+1), int32(start))
	for _, step := range []byte(steps) {
		start += s.Offset(step)
		s.path = append(s.path, int32(start))
	}
}

// region returns how many letters have opened by a time.
func (s *Scene) region(time int32) (n int) {
	for n < len(s.openedAt) && s.openedAt[n] <= int(time) {
		n++
	}
	return n
}

// whole is the time of a still picture, which shows everything at once.
const whole = -1

// ground returns a cell's colour at a time, without anything that stands on it.
func (s *Scene) ground(cell int, time int32) ink {
	if s.cells[cell] == s.wall {
		return inkWall
	}
	happened := func(when []int32) bool {
		everHappens := when != nil && when[cell] != spread.Unreached
		return everHappens && (time == whole || when[cell] <= time)
	}
	switch {
	case s.problem == grid.ProblemDoors && happened(s.changesAt):
		if n := s.region(s.changesAt[cell]); n > 0 {
			return inkRegion + 1 + ink(s.opened[n-1])
		}
		return inkRegion
	case happened(s.changesAt):
		return inkFire + ink(int64(s.changesAt[cell])*(fireShades-1)/int64(max(s.lastFire, 1)))
	case time != whole && happened(s.runnerAt):
		return inkReach
	}
	return inkFloor
}

// rank orders the symbols by how much they deserve a place when cells must
// share one. It is 0 for floor and wall.
func rank(symbol byte) int {
	switch {
	case symbol == grid.Runner || symbol == grid.Start:
		return 5
	case symbol == grid.Treasure:
		return 4
	case symbol == grid.Flame || grid.IsKey(symbol):
		return 3
	case grid.IsDoor(symbol):
		return 1 // below the route
	}
	return 0
}

const routeRank = 2

// groundOf returns the colour of a block of cells that share one place: wall
// where most of it is, and otherwise that of its first floor.
func (s *Scene) groundOf(row, col, height, width int, time int32) ink {
	walls := 0
	total := 0
	colour := inkWall
	for r := row; r < min(row+height, s.Rows); r++ {
		for c := col; c < min(col+width, s.Cols); c++ {
			total++
			if s.cells[r*s.Cols+c] == s.wall {
				walls++
			} else if colour == inkWall {
				colour = s.ground(r*s.Cols+c, time)
			}
		}
	}
	if 5*walls > 3*total {
		return inkWall
	}
	return colour
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
