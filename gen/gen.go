// Package gen makes grids that give a search real work.
//
// A purely random grid is decided in a few steps. So a family first draws a
// terrain, and then places the start, exits, fires, keys and doors by measuring
// distances on it. Consecutive cases take turns through the endings. For a short
// search on a large grid, add a [Scene] to the family's name, as in "dense-near".
//
// The same family, size, seed and index give the same grid on every platform
// and in every release. The list of families, which says how to add one, is in gen.go.
//
// # Fire
//
// The runner starts near the centre. Cases take turns through three endings:
//
//  1. The nearest exit is far, and safe.
//  2. The nearest exit burns, and another is safe. Where the grid has no room for that, the first ending is used.
//  3. Every exit burns. The nearest exit that is still safe gets a fire that only just beats the runner
//     to it. That is done up to eight times, and then any remaining exits are set alight.
//
// The number of exits varies from case to case too: one, four, many, or a mostly open border.
// The second ending may add an exit or two. The families maze and corridor have up to five exits.
//
// # Doors
//
// Five rings of doors surround the start, A to E, each made of all the cells at one distance.
// A letter's keys lie inside its ring, and the treasure outside the last. In every other case one key
// of the last letter lies outside too, which makes the answer NO. A region too small for five rings gets fewer.
package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/grid"
)

// MinSide is the least number of rows or columns that a family can fill.
const MinSide = 9

// A Family is a kind of grid.
type Family struct {
	Name     string
	About    string
	Problems []grid.Problem // those that it has grids for
	Stress   bool           // it provokes one weakness, and is not a terrain
}

// family is a Family with the way to draw it.
type family struct {
	name, about string
	terrain     func(*sketch)
	fewExits    bool
	only        grid.Problem          // for a stress family, whose terrain is the whole grid
	stage       func(*sketch, family) // for a scene, in place of the usual staging
}

// families is the one list of them: the commands and the benchmarks all read it. To add a family:
//
//  1. Write a function in terrain.go that digs its floor, and add a line here, above the stress families.
//  2. Give it an empty checksum in gen_test.go, and copy the right one from the test's failure.
//     Once the family is released, its grids must never change.
//  3. Record its name with go test ./internal/project -update, and give it a row in docs/families.md.
//  4. Run the long tests of impls/singlepass, which check that its searches do not end early.
var families = []family{
	{name: "open", about: "no walls", terrain: scatter(0)},
	{name: "sparse", about: "15% walls", terrain: scatter(15)},
	{name: "dense", about: "30% walls", terrain: scatter(30)},
	{name: "percolation", about: "38% walls, close to falling apart", terrain: scatter(38)},
	{name: "rooms", about: "rooms joined by doorways", terrain: rooms},
	{name: "maze", about: "a perfect maze", terrain: maze, fewExits: true},
	{name: "corridor", about: "one winding corridor: horizontal, vertical or spiral", terrain: corridor, fewExits: true},
	{name: "inferno", about: "a quarter of the cells on fire", terrain: inferno, only: grid.ProblemFire},
	{name: "doorchain", about: "door after door, past many locked ones", terrain: doorchain, only: grid.ProblemDoors},
}

func (f family) public() Family {
	if f.only != "" {
		return Family{f.name, f.about, []grid.Problem{f.only}, true}
	}
	return Family{f.name, f.about, []grid.Problem{grid.ProblemFire, grid.ProblemDoors}, false}
}

// Families returns every family: the terrains, and then the stress families.
func Families() []Family {
	var all []Family
	for _, f := range families {
		all = append(all, f.public())
	}
	return all
}

// A Series is an endless, numbered sequence of grids.
type Series struct {
	// Family is the name of one of Families, or "walls00" to "walls40" for that
	// percentage of walls at random. A hyphen and the name of one of Scenes may follow it.
	Family     string
	Rows, Cols int
	Seed       uint64
	// Map, if set, is the terrain, and Family, Rows and Cols are not used. The
	// cases are placed in its largest region. For Fire, a region with no exit is
	// given some by tunnelling to the border.
	Map *grid.Terrain
}

// Check returns the reason why s has no grids of a problem, if there is one.
func (s Series) Check(problem grid.Problem) error {
	_, err := s.family(problem)
	return err
}

func (s Series) family(problem grid.Problem) (family, error) {
	if problem != grid.ProblemFire && problem != grid.ProblemDoors {
		return family{}, fmt.Errorf("unknown problem %q; the problems are fire, doors", problem)
	}
	if s.Map != nil {
		if !slices.Contains(s.Map.Cells(), grid.Floor) {
			return family{}, fmt.Errorf("the map has no floor")
		}
		return family{name: "map", terrain: func(c *sketch) { copy(c.cells, s.Map.Cells()) }}, nil
	}
	if min(s.Rows, s.Cols) < MinSide {
		return family{}, fmt.Errorf("size %d×%d is too small: a family needs at least %d cells a side", s.Rows, s.Cols, MinSide)
	}
	terrainName, sceneName, hasScene := strings.Cut(s.Family, "-")
	f, err := findFamily(terrainName, problem)
	if err != nil {
		return family{}, err
	}
	if hasScene {
		f, err = f.withScene(sceneName, problem)
		if err != nil {
			return family{}, err
		}
	}
	return f, grid.CheckSize(s.Rows, s.Cols)
}

func findFamily(name string, problem grid.Problem) (family, error) {
	for percent := range 41 {
		if name == fmt.Sprintf("walls%02d", percent) {
			return family{name: name, terrain: scatter(percent)}, nil
		}
	}
	var known []string
	for _, f := range families {
		if f.only != "" && f.only != problem {
			continue
		}
		if f.name == name {
			return f, nil
		}
		known = append(known, f.name)
	}
	return family{}, fmt.Errorf("unknown family %q for %s; its families are %s, and walls00 to walls40",
		name, problem, strings.Join(known, ", "))
}

// withScene keeps the family's name, which seeds the terrain. So dense-near has the walls of dense.
func (f family) withScene(name string, problem grid.Problem) (family, error) {
	if f.only != "" {
		return family{}, fmt.Errorf("%s is a stress family, which has no scenes", f.name)
	}
	var known []string
	for _, s := range scenes {
		if s.Problem != problem {
			continue
		}
		if s.Name == name {
			f.stage = s.stage
			return f, nil
		}
		known = append(known, f.name+"-"+s.Name)
	}
	return family{}, fmt.Errorf("unknown scene %q for %s; its scenes on this terrain are %s", name, problem, strings.Join(known, ", "))
}

// Grid returns case number index, from 0, of either problem.
func (s Series) Grid(problem grid.Problem, index int) (grid.Grid, error) {
	f, err := s.family(problem)
	if err != nil {
		return nil, err
	}
	if s.Map != nil {
		s.Rows, s.Cols = s.Map.Rows(), s.Map.Cols()
	}
	c := newSketch(s, f.name, index)
	f.terrain(c)
	switch {
	case f.only != "": // its terrain is the whole grid
	case f.stage != nil:
		f.stage(c, f)
	case problem == grid.ProblemFire:
		c.stageFire(f.fewExits, s.Map != nil)
	default:
		c.stageDoors()
	}
	if problem == grid.ProblemFire {
		return checked(grid.NewFire(s.Rows, s.Cols, c.cells))
	}
	for i, symbol := range c.cells {
		if symbol == wall {
			c.cells[i] = grid.DoorsWall
		}
	}
	return checked(grid.NewDoors(s.Rows, s.Cols, c.cells))
}

// checked keeps a nil pointer out of the interface.
func checked(g grid.Grid, err error) (grid.Grid, error) {
	if err != nil {
		return nil, err
	}
	return g, nil
}

// Fire returns case number index, from 0, of the Fire problem.
func (s Series) Fire(index int) (*grid.Fire, error) {
	g, err := s.Grid(grid.ProblemFire, index)
	fire, _ := g.(*grid.Fire)
	return fire, err
}

// Doors returns case number index, from 0, of the Doors problem.
func (s Series) Doors(index int) (*grid.Doors, error) {
	g, err := s.Grid(grid.ProblemDoors, index)
	doors, _ := g.(*grid.Doors)
	return doors, err
}
