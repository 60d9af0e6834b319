// Package impltest checks that a solver, ours or anyone's, is right.
//
// It puts one solver value through every tiny grid, the known pitfalls, seeded
// random grids with sides around 8, 32 and 64, single rows and columns, and
// large grids with answers above 65,535. Small grids are judged by an oracle
// that acts out the rules minute by minute. Large ones are judged by package
// route, which is itself tested against that oracle. A check takes a few seconds.
package impltest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/answer"
	"github.com/bfslab/bfslab/internal/sample"
)

// FireSolver is the Fire half of impls.Solver.
type FireSolver interface {
	Escape(g *grid.Fire) (minutes int, ok bool)
}

// DoorsSolver is the Doors half of impls.Solver.
type DoorsSolver interface {
	Treasure(g *grid.Doors) bool
}

// Solver solves both problems, as every impls.Solver does.
type Solver interface {
	FireSolver
	DoorsSolver
}

// Check tests s on both problems, and on the two in turn. The error holds the
// first failure in each group of grids. A panic or a changed grid is a failure.
func Check(s Solver) error {
	return errors.Join(CheckFire(s), CheckDoors(s), run(s, []group{mixedGroup()}))
}

// CheckFire is Check for a solver of Fire alone.
func CheckFire(s FireSolver) error { return run(answer.Half{Fire: s.Escape}, fireGroups()) }

// CheckDoors is Check for a solver of Doors alone.
func CheckDoors(s DoorsSolver) error { return run(answer.Half{Doors: s.Treasure}, doorsGroups()) }

func run(s answer.Solver, groups []group) error {
	var failures []error
	for _, group := range groups {
		for _, c := range group.cases {
			if err := c.try(s); err != nil {
				failures = append(failures, fmt.Errorf("%s, %s: %w\n%s", c.want.Problem, group.name, err, c.describe()))
				break
			}
		}
	}
	return errors.Join(failures...)
}

// A testCase holds no grid. Each try makes one, so a solver that spoils its
// grid does not spoil another's test.
type testCase struct {
	rows, cols  int
	cells       []byte
	keylessOpen bool
	want        answer.Answer
}

func (c testCase) grid() grid.Grid {
	g := sample.Make(c.want.Problem, c.rows, c.cols, bytes.Clone(c.cells))
	if c.keylessOpen {
		return g.(*grid.Doors).WithKeylessOpen()
	}
	return g
}

func (c testCase) try(s answer.Solver) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	g := c.grid()
	before := slices.Clone(listed(g))
	got := answer.From(s, g)
	if !bytes.Equal(g.Cells(), c.cells) || !slices.Equal(listed(g), before) {
		return errors.New("the solver changed the grid")
	}
	if got != c.want {
		return fmt.Errorf("got %v, want %v", got, c.want)
	}
	return nil
}

// listed returns the list of cells that g hands out beside Cells.
func listed(g grid.Grid) []int32 {
	if fire, ok := g.(*grid.Fire); ok {
		return fire.Fires()
	}
	return g.(*grid.Doors).Treasures()
}

func (c testCase) describe() string {
	const mostShown = 70 * 70
	text := fmt.Sprintf("%d %d\n", c.rows, c.cols)
	if c.keylessOpen {
		text = "with keyless doors open:\n" + text
	}
	if len(c.cells) > mostShown {
		return text + "(too large to show)\n"
	}
	return text + sample.Text(c.grid())
}
