// Package answer has one type for the answers of both problems, and finds the right answer to a grid.
//
// So code that checks a solver is written once, and not for each problem: it compares [From] with [Right].
// Right rests on packages route and spread, which take linear time and share no code with the solvers.
package answer

import (
	"strconv"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/route"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// An Answer is the result for a grid of either problem.
type Answer struct {
	Problem grid.Problem
	OK      bool // the runner escapes, or a treasure is reached
	Minutes int  // 0 unless the runner escapes
}

// Escape returns a solver's result for Fire. Minutes mean nothing without ok.
func Escape(minutes int, ok bool) Answer {
	if !ok {
		minutes = 0
	}
	return Answer{grid.ProblemFire, ok, minutes}
}

// Treasure returns a solver's result for Doors.
func Treasure(found bool) Answer { return Answer{grid.ProblemDoors, found, 0} }

// String returns the answer as the judges print it.
func (a Answer) String() string {
	switch {
	case a.Problem == grid.ProblemFire && a.OK:
		return strconv.Itoa(a.Minutes)
	case a.Problem == grid.ProblemFire:
		return "IMPOSSIBLE"
	case a.OK:
		return "YES"
	}
	return "NO"
}

// Solver is impls.Solver, for the packages that may not import impls.
type Solver interface {
	Escape(g *grid.Fire) (minutes int, ok bool)
	Treasure(g *grid.Doors) bool
}

// From returns what s says of g, which is a *grid.Fire or a *grid.Doors.
func From(s Solver, g grid.Grid) Answer {
	if fire, ok := g.(*grid.Fire); ok {
		return Escape(s.Escape(fire))
	}
	return Treasure(s.Treasure(g.(*grid.Doors)))
}

// Right returns the right answer, in linear time and by none of the solvers' code.
func Right(g grid.Grid) Answer {
	if fire, ok := g.(*grid.Fire); ok {
		way := route.Escape(fire)
		return Escape(way.Minutes(), way.Escapes)
	}
	tree := spread.ExploreToTreasure(g.(*grid.Doors))
	return Treasure(tree.Treasure != spread.Unreached)
}

// Half makes a Solver from the method for a single problem. It must not be given the other problem.
type Half struct {
	Fire  func(*grid.Fire) (int, bool)
	Doors func(*grid.Doors) bool
}

// Escape calls h.Fire.
func (h Half) Escape(g *grid.Fire) (minutes int, ok bool) { return h.Fire(g) }

// Treasure calls h.Doors.
func (h Half) Treasure(g *grid.Doors) bool { return h.Doors(g) }
