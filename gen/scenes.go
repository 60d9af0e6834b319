package gen

import (
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// A Scene is a way to place things on a terrain so that the search may end early, as it
// does in most real programs. The family "dense-near" is the scene "near" on the terrain "dense".
type Scene struct {
	Name    string
	About   string
	Problem grid.Problem
}

// scene is a Scene with the way to stage it.
type scene struct {
	Scene
	stage func(*sketch, family)
}

var scenes = []scene{
	{Scene{"near", "a treasure 50 steps away", grid.ProblemDoors}, (*sketch).treasureNearby},
	{Scene{"anywhere", "one treasure at random", grid.ProblemDoors}, (*sketch).treasureAnywhere},
	{Scene{"many", "a treasure in every 1,000 cells", grid.ProblemDoors}, (*sketch).manyTreasures},
	{Scene{"doors", "a door in every 100 cells; the keys and a treasure at random", grid.ProblemDoors}, (*sketch).scatteredDoors},
	{Scene{"exit", "an exit 50 steps away, and the usual fires", grid.ProblemFire}, (*sketch).exitNearby},
	{Scene{"trapped", "a ring of fire 50 steps away", grid.ProblemFire}, (*sketch).ringOfFire},
}

// Scenes returns every scene. Each goes with every family that is not a stress family.
func Scenes() []Scene {
	var all []Scene
	for _, s := range scenes {
		all = append(all, s.Scene)
	}
	return all
}

// nearbySteps is how far away a scene puts what is near.
const nearbySteps = 50

// nearby returns the cells that are nearbySteps from the nearest source. In a
// region that is too small for that, it returns the furthest cells.
func (s *sketch) nearby(sources ...int32) []int32 {
	var field spread.Field
	field.FillUpTo(nearbySteps, s.Shape, s.cells, wall, sources...)
	furthest := field.Distance[field.Order[len(field.Order)-1]]
	first := slices.IndexFunc(field.Order, func(cell int32) bool { return field.Distance[cell] == furthest })
	return field.Order[first:]
}

// sprinkle puts count symbols on cells of a region, and takes the symbols in turn.
func (s *sketch) sprinkle(region []int32, symbols string, count int) {
	for i := range count {
		s.cells[s.pick(region)] = symbols[i%len(symbols)]
	}
}

// Each scene places its start last, so that nothing covers it.

func (s *sketch) treasureNearby(family) {
	start := s.pick(s.largestRegion())
	s.cells[s.pick(s.nearby(start))] = grid.Treasure
	s.cells[start] = grid.Start
}

func (s *sketch) treasureAnywhere(family) {
	region := s.largestRegion()
	s.sprinkle(region, "G", 1)
	s.sprinkle(region, "S", 1)
}

func (s *sketch) manyTreasures(family) {
	region := s.largestRegion()
	s.sprinkle(region, "G", max(len(s.cells)/1000, 1))
	s.sprinkle(region, "S", 1)
}

func (s *sketch) scatteredDoors(family) {
	const keysAndTreasure = "abcdeG"
	region := s.largestRegion()
	s.sprinkle(region, "ABCDE", len(s.cells)/100)
	s.sprinkle(region, keysAndTreasure, len(keysAndTreasure))
	s.sprinkle(region, "S", 1)
}

// exitNearby stages the terrain's usual race, and moves the runner towards an exit.
// The fires stay, except for those that stand in an exit.
func (s *sketch) exitNearby(f family) {
	exits := s.stageFire(f.fewExits, false)
	s.cells[slices.Index(s.cells, grid.Runner)] = floor
	for _, exit := range exits {
		s.cells[exit] = floor
	}
	s.cells[s.pick(s.nearby(exits...))] = grid.Runner
}

// ringOfFire opens an exit, so that only a search can tell that the runner is trapped.
func (s *sketch) ringOfFire(family) {
	start := s.centralCell(s.largestRegion())
	ring := s.nearby(start)
	var fromStart spread.Field
	s.measure(&fromStart, start)
	const beyondPercent = 70
	s.digExits(&fromStart, 1, beyondPercent)
	for _, cell := range ring {
		s.cells[cell] = grid.Flame
	}
	s.cells[start] = grid.Runner
}
