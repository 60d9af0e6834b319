package bench

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure/gobench"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/reference/spread"
	"github.com/bfslab/bfslab/internal/workload"
)

// Package gen makes every search last. These scenes keep its terrains and place
// things anew, so that a search may end early, as it does on most ordinary grids.
var earlyScenes = []struct {
	name    string
	problem grid.Problem
	stage   func(*scene)
}{
	{"near", grid.ProblemDoors, (*scene).treasureNearby},
	{"anywhere", grid.ProblemDoors, (*scene).treasureAnywhere},
	{"many", grid.ProblemDoors, (*scene).manyTreasures},
	{"doors", grid.ProblemDoors, (*scene).scatteredDoors},
	{"exit", grid.ProblemFire, (*scene).exitNearby},
	{"trapped", grid.ProblemFire, (*scene).ringOfFire},
}

var familiesWithWalls = []string{"sparse", "dense", "percolation", "rooms", "maze", "corridor"}

// BenchmarkEarly runs singlepass and auto on each scene, as family=TERRAIN-SCENE.
func BenchmarkEarly(b *testing.B) {
	gobench.SkipUnlessNamed(b)
	for _, spec := range earlyWorkloads() {
		gobench.Run(b, spec, gobench.Solvers(b, "singlepass", "auto"))
	}
}

func earlyWorkloads() (specs []workload.Spec) {
	for _, early := range earlyScenes {
		for _, side := range []int{200, 1000} {
			for _, family := range familiesWithWalls {
				terrains := workload.Standard(early.problem, family, side)
				spec := terrains
				spec.Family += "-" + early.name
				spec.Make = func() ([]grid.Grid, error) {
					grids, err := terrains.Make()
					return restaged(grids, early.stage), err
				}
				specs = append(specs, spec)
			}
		}
	}
	return specs
}

// A scene is a generated grid with nothing but its walls and its start.
type scene struct {
	original grid.Grid
	cells    []byte
	start    int32
	random   *rand.Rand
}

func restaged(grids []grid.Grid, stage func(*scene)) (staged []grid.Grid) {
	random := rand.New(rand.NewPCG(workload.DefaultSeed, 0))
	for _, g := range grids {
		s := scene{original: g, cells: bytes.Clone(g.Cells()), random: random}
		problem, startSymbol := grid.ProblemOf(g), byte(0)
		for cell, symbol := range s.cells {
			if symbol == grid.Start || symbol == grid.Runner {
				s.start, startSymbol = int32(cell), symbol
			}
			if symbol != sample.Wall(problem) {
				s.cells[cell] = grid.Floor
			}
		}
		stage(&s)
		s.cells[s.start] = startSymbol
		staged = append(staged, sample.Make(problem, g.Rows(), g.Cols(), s.cells))
	}
	return staged
}

func (s *scene) shape() spread.Shape {
	return spread.Shape{Rows: s.original.Rows(), Cols: s.original.Cols()}
}

func (s *scene) distancesFrom(sources ...int32) (field spread.Field) {
	field.Fill(s.shape(), s.cells, sample.Wall(grid.ProblemOf(s.original)), sources...)
	return field
}

// nearby returns the cells that are 50 steps from the nearest source.
func (s *scene) nearby(sources ...int32) (cells []int32) {
	field := s.distancesFrom(sources...)
	for _, cell := range field.Order {
		if field.Distance[cell] == 50 {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (s *scene) pick(cells []int32) int32 { return cells[s.random.IntN(len(cells))] }

// scatter puts count symbols on cells that the start is connected to. It takes the symbols in turn.
func (s *scene) scatter(symbols string, count int) {
	region := s.distancesFrom(s.start).Order[1:]
	for i := range count {
		s.cells[s.pick(region)] = symbols[i%len(symbols)]
	}
}

func (s *scene) treasureNearby()   { s.cells[s.pick(s.nearby(s.start))] = grid.Treasure }
func (s *scene) treasureAnywhere() { s.scatter("G", 1) }
func (s *scene) manyTreasures()    { s.scatter("G", len(s.cells)/1000) }

func (s *scene) scatteredDoors() {
	s.scatter("ABCDE", len(s.cells)/100)
	s.scatter("abcdeG", grid.Letters+1)
}

// exitNearby moves the runner towards an exit. The fires stay, but for those that block an exit.
func (s *scene) exitNearby() {
	var exits []int32
	for _, cell := range s.distancesFrom(s.start).Order {
		if s.shape().OnBorder(int(cell)) {
			exits = append(exits, cell)
		}
	}
	s.start = s.pick(s.nearby(exits...))
	for _, cell := range s.original.(*grid.Fire).Fires() {
		if !s.shape().OnBorder(int(cell)) {
			s.cells[cell] = grid.Flame
		}
	}
}

func (s *scene) ringOfFire() {
	for _, cell := range s.nearby(s.start) {
		s.cells[cell] = grid.Flame
	}
}
