// Package impltest checks that a solver, ours or anyone's, is right.
//
// It puts one solver value through every tiny grid, the known pitfalls, seeded
// random grids with sides around 8, 32 and 64, single rows and columns, loops,
// spirals, combs and staircases in all eight orientations, patchworks that one
// key or one minute decides, and large grids with answers above 65,535. Small
// grids are judged by an oracle that acts out the rules minute by minute. Large
// grids are judged by package route, which is itself tested against that oracle.
// A check takes a few seconds.
package impltest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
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
// first failure in each group of grids, with the grid or the file that it is
// saved in. A panic or a changed grid is a failure. So is a call that has not
// returned after 30 seconds, which ends the check and is left running.
func Check(s Solver) error {
	return run(s, slices.Concat(fireGroups(), doorsGroups(), []group{mixed(whole)}))
}

// Quick is Check on a sample of its grids, in a fraction of a second.
func Quick(s Solver) error {
	return run(s, slices.Concat(groupsOf(grid.ProblemFire, quick), groupsOf(grid.ProblemDoors, quick), []group{mixed(quick)}))
}

// CheckFire is Check for a solver of Fire alone.
func CheckFire(s FireSolver) error { return run(answer.Half{Fire: s.Escape}, fireGroups()) }

// CheckDoors is Check for a solver of Doors alone.
func CheckDoors(s DoorsSolver) error { return run(answer.Half{Doors: s.Treasure}, doorsGroups()) }

func run(s answer.Solver, groups []group) error {
	var failures []error
	for _, group := range groups {
		for _, c := range group.cases {
			err := c.try(s)
			if err == nil {
				continue
			}
			failures = append(failures, fmt.Errorf("%s, %s: %w\n%s", c.want.Problem, group.name, err, c.describe()))
			if errors.Is(err, answer.ErrStuck) {
				return errors.Join(failures...)
			}
			break
		}
	}
	return errors.Join(failures...)
}

// A testCase holds no grid. Each try makes one, so a solver that spoils its
// grid does not spoil another's test.
type testCase struct {
	name        string // may be empty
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

func (c testCase) try(s answer.Solver) error {
	g := c.grid()
	before := slices.Clone(listed(g))
	got, err := answer.Guarded(s, g)
	if err != nil {
		return err
	}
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
	title, text := "", fmt.Sprintf("%d %d\n%s", c.rows, c.cols, sample.Text(c.grid()))
	if c.name != "" {
		title = c.name + ":\n"
	}
	if c.keylessOpen {
		title += "with keyless doors open:\n"
	}
	if len(c.cells) <= mostShown {
		return title + text
	}
	file, err := os.CreateTemp("", "impltest-*.txt")
	if err == nil {
		_, err = file.WriteString(text)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return title + text
	}
	return fmt.Sprintf("%s%d×%d, saved in %s\n", title, c.rows, c.cols, file.Name())
}
