// Package answers has the solver as it is after each exercise, a folder each.
package answers

import (
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"example.com/ownsolver"
	step1 "example.com/ownsolver/answers/step1"
	step2 "example.com/ownsolver/answers/step2"
	step3 "example.com/ownsolver/answers/step3"
	step4 "example.com/ownsolver/answers/step4"
	step5 "example.com/ownsolver/answers/step5"
	step6 "example.com/ownsolver/answers/step6"
	step7 "example.com/ownsolver/answers/step7"
	step8 "example.com/ownsolver/answers/step8"
	"example.com/ownsolver/loadtest"
	"github.com/bfslab/bfslab/bench"
	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/impltest"
)

// steps has the solver before the first exercise, and after each. The last exercise leaves it as it is.
var steps = []func() bench.FireSolver{
	func() bench.FireSolver { return new(ownsolver.Solver) },
	func() bench.FireSolver { return new(step1.Solver) },
	func() bench.FireSolver { return new(step2.Solver) },
	func() bench.FireSolver { return new(step3.Solver) },
	func() bench.FireSolver { return new(step4.Solver) },
	func() bench.FireSolver { return new(step5.Solver) },
	func() bench.FireSolver { return new(step6.Solver) },
	func() bench.FireSolver { return new(step7.Solver) },
}

func TestEveryAnswerIsRight(t *testing.T) {
	for i, newSolver := range steps[1:] {
		t.Run(fmt.Sprint("step", i+1), func(t *testing.T) {
			t.Parallel()
			if err := impltest.CheckFire(newSolver()); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAllocationsFallAsTheExercisesSay(t *testing.T) {
	g, err := gen.Series{Family: "dense", Rows: 100, Cols: 100, Seed: 1}.Grid(grid.ProblemFire, 0)
	if err != nil {
		t.Fatal(err)
	}
	for step, want := range map[int]float64{2: 1, 3: 0, 4: 0, 5: 0, 6: 0, 7: 0} {
		solver := steps[step]()
		if got := testing.AllocsPerRun(50, func() { solver.Escape(g.(*grid.Fire)) }); got != want {
			t.Errorf("step %d makes %v allocations for a grid, want %v", step, got, want)
		}
	}
}

func TestTheFourCallsAreInlined(t *testing.T) {
	for _, step := range []string{"./step5", "./step6"} {
		output, err := exec.Command("go", "build", "-gcflags=-m", step).CombinedOutput()
		if calls := strings.Count(string(output), "inlining call to (*Solver).advance.func1"); err != nil || calls != 4 {
			t.Errorf("%s: %d calls are inlined: %v\n%s", step, calls, err, output)
		}
	}
}

func BenchmarkFire(b *testing.B) {
	for i, newSolver := range steps {
		bench.Fire(b, fmt.Sprint("step", i), newSolver, "singlepass")
	}
}

func TestThePoolServesManyGoroutinesWithoutGarbage(t *testing.T) {
	g, err := gen.Series{Family: "dense-exit", Rows: 200, Cols: 200, Seed: 1}.Fire(0)
	if err != nil {
		t.Fatal(err)
	}
	var requests sync.WaitGroup
	for range 8 {
		requests.Go(func() {
			for range 300 { // more than a stamp can number
				if minutes, ok := step8.Handle(g); minutes != 51 || !ok {
					t.Errorf("got %d, %v; want 51", minutes, ok)
					return
				}
			}
		})
	}
	requests.Wait()
	if got := testing.AllocsPerRun(100, func() { step8.Handle(g) }); got != 0 {
		t.Errorf("a request makes %v allocations", got)
	}
}

func BenchmarkLoad(b *testing.B) {
	b.Run("step=7", func(b *testing.B) {
		loadtest.Run(b, "step7", func(g *grid.Fire) (int, bool) { return new(step7.Solver).Escape(g) })
	})
	b.Run("step=8", func(b *testing.B) { loadtest.Run(b, "step8", step8.Handle) })
}
