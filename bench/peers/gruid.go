package peers

import (
	"math"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/paths"
	"github.com/bfslab/bfslab/grid"
)

// gruidSolver solves Fire with one call of gruid's BreadthFirstMap.
type gruidSolver struct {
	race
	search              *paths.PathRange
	sources, neighbours []gruid.Point
}

// Neighbors makes gruidSolver a paths.Pather.
func (s *gruidSolver) Neighbors(p gruid.Point) []gruid.Point {
	s.neighbours = s.neighbours[:0]
	if !s.over() {
		s.expand(p.Y, p.X, func(row, col int) { s.neighbours = append(s.neighbours, gruid.Point{X: col, Y: row}) })
	}
	return s.neighbours
}

func (s *gruidSolver) Escape(g *grid.Fire) (minutes int, ok bool) {
	// SetRange loses cells, so each shape gets a PathRange of its own.
	if shape := gruid.NewRange(0, 0, g.Cols(), g.Rows()); s.search == nil || s.search.Range() != shape {
		s.search = paths.NewPathRange(shape)
	}
	point := func(cell int) gruid.Point { return gruid.Point{X: cell % g.Cols(), Y: cell / g.Cols()} }
	s.reset(g)
	s.sources = s.sources[:0]
	for _, cell := range g.Fires() {
		s.sources = append(s.sources, point(int(cell)))
	}
	s.sources = append(s.sources, point(g.Start()))
	s.search.BreadthFirstMap(s, s.sources, math.MaxInt32)
	if s.exit < 0 {
		return 0, false
	}
	return s.search.BreadthFirstMapAt(point(s.exit)) + 1, true
}
