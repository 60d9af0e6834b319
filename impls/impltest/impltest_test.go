package impltest_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/impls/singlepass"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/testenv"
)

func ExampleCheck() {
	var mine singlepass.Solver // yours goes here
	fmt.Println(impltest.Check(&mine))
	// Output: <nil>
}

func TestBrokenSolversAreCaught(t *testing.T) {
	testenv.Long(t)
	t.Setenv("TMPDIR", t.TempDir())
	var right singlepass.Solver
	var afterDoors bool
	fire := func(f func(*grid.Fire) (int, bool)) func() error {
		return func() error { return impltest.CheckFire(answer.Half{Fire: f}) }
	}
	doors := func(f func(*grid.Doors) bool) func() error {
		return func() error { return impltest.CheckDoors(answer.Half{Doors: f}) }
	}
	for name, broken := range map[string]struct {
		check func() error
		want  string
	}{
		"counts in 16 bits": {fire(func(g *grid.Fire) (int, bool) {
			minutes, ok := right.Escape(g)
			return int(uint16(minutes)), ok
		}), "longer than 65,535"},
		"sees only the first fire": {fire(func(g *grid.Fire) (int, bool) {
			cells := bytes.Clone(g.Cells())
			for _, cell := range g.Fires()[min(1, len(g.Fires())):] {
				cells[cell] = grid.FireWall
			}
			fewer, _ := grid.NewFire(g.Rows(), g.Cols(), cells)
			return right.Escape(fewer)
		}), "known pitfalls"},
		"fails on a width of 64": {fire(func(g *grid.Fire) (int, bool) {
			minutes, ok := right.Escape(g)
			return minutes, ok && g.Cols() != 64
		}), "sides around"},
		"writes on the grid": {fire(func(g *grid.Fire) (int, bool) {
			defer func() { g.Cells()[g.Start()] = grid.Floor }()
			return right.Escape(g)
		}), "changed the grid"},
		"reorders the fires": {fire(func(g *grid.Fire) (int, bool) {
			slices.Reverse(g.Fires())
			return right.Escape(g)
		}), "changed the grid"},
		"opens keyless doors": {doors(func(g *grid.Doors) bool { return right.Treasure(g.WithKeylessOpen()) }), "known pitfalls"},
		"assumes two rows":    {doors(func(g *grid.Doors) bool { return g.Cells()[g.Cols()] != 0 && right.Treasure(g) }), "panic"},
		"keeps state between problems": {func() error {
			return impltest.Check(answer.Half{
				Fire: func(g *grid.Fire) (int, bool) {
					minutes, ok := right.Escape(g)
					return minutes, ok && !afterDoors
				},
				Doors: func(g *grid.Doors) bool { afterDoors = true; return right.Treasure(g) },
			})
		}, "both problems in turn"},
	} {
		if err := broken.check(); err == nil || !strings.Contains(err.Error(), broken.want) {
			t.Errorf("a solver that %s: got %v, want a failure with %q", name, err, broken.want)
		}
	}
}

func TestASolverThatNeverReturnsIsAFailureWithItsGrid(t *testing.T) {
	testenv.Long(t)
	t.Setenv("TMPDIR", t.TempDir())
	defer func(was time.Duration) { answer.Timeout = was }(answer.Timeout)
	var right singlepass.Solver
	answer.Timeout = 2 * time.Second
	err := impltest.CheckFire(answer.Half{Fire: func(g *grid.Fire) (int, bool) {
		if g.Rows() == g.Cols() && g.Rows() > 200 {
			<-t.Context().Done()
		}
		return right.Escape(g)
	}})
	if !errors.Is(err, answer.ErrStuck) || strings.Count(err.Error(), "saved in") != 1 {
		t.Fatalf("got %v", err)
	}
	_, path, _ := strings.Cut(err.Error(), "saved in ")
	if saved, err := os.ReadFile(strings.TrimSpace(path)); err != nil || len(saved) < 200*200 {
		t.Errorf("%d bytes were saved, %v", len(saved), err)
	}
}

func TestAQuickCheckCatchesAPlainMistake(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var right singlepass.Solver
	opensKeyless := func(g *grid.Doors) bool { return right.Treasure(g.WithKeylessOpen()) }
	if impltest.Quick(answer.Half{Fire: right.Escape, Doors: opensKeyless}) == nil {
		t.Error("it passed")
	}
}
