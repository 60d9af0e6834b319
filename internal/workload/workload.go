// Package measure defines what the benchmarks solve. go test -bench and the
// bfslab command both use it, so they measure the same thing under the same names.
package workload

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	seat "github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

// DefaultSeed is the seed of every published figure.
const DefaultSeed = 1

// Sizes are the sides of the standard square workloads.
var Sizes = []int{19, 100, 316, 1000}

// Problems are the two problems.
var Problems = []grid.Problem{grid.ProblemFire, grid.ProblemDoors}

// A Spec names a workload without paying for its grids.
type Spec struct {
	Problem grid.Problem
	Family  string
	Size    Size // for a file, that of a square as large as its largest grid
	Cold    bool // each solve gets a new solver
	Make    func() ([]grid.Grid, error)
	// Checksum is that of the file that the grids come from, or 0.
	Checksum uint32
}

// Generated returns the workload of a family.
func Generated(problem grid.Problem, family string, size Size, seed uint64) (Spec, error) {
	series := gen.Series{Family: family, Rows: size.Rows, Cols: size.Cols, Seed: seed}
	generate := func() ([]grid.Grid, error) { return Cases(series, problem) }
	return Spec{Problem: problem, Family: family, Size: size, Make: generate}, series.Check(problem)
}

// Cases makes a multiple of four cases: the first four hold every ending,
// number of exits and corridor layout. Small grids come in hundreds, or the
// branch predictor would learn them.
func Cases(series gen.Series, problem grid.Problem) ([]grid.Grid, error) {
	const least, leastCells, most = 4, 500_000, 600
	area := series.Rows * series.Cols
	if series.Map != nil {
		area = len(series.Map.Cells())
	}
	grids := make([]grid.Grid, min(least*((leastCells-1)/(least*area)+1), most))
	errs := make([]error, len(grids))
	inParallel(len(grids), func(i int) { grids[i], errs[i] = series.Grid(problem, i) })
	return grids, cmp.Or(errs...)
}

func inParallel(n int, do func(i int)) {
	var done sync.WaitGroup
	workers := min(runtime.GOMAXPROCS(0), 4)
	for first := range workers {
		done.Go(func() {
			for i := first; i < n; i += workers {
				do(i)
			}
		})
	}
	done.Wait()
}

// Title returns the problem as benchmark names have it.
func Title(problem grid.Problem) string {
	if problem == grid.ProblemFire {
		return "Fire"
	}
	return "Doors"
}

// Name returns the benchmark's name, without "Benchmark" and the GOMAXPROCS suffix.
func (s Spec) Name(impl string) string { return s.String() + "/impl=" + impl }

// String returns the part of a benchmark's name before the solver.
func (s Spec) String() string {
	name := fmt.Sprintf("%s/family=%s/size=%s", Title(s.Problem), s.Family, s.Size)
	if s.Cold {
		name += "/start=cold"
	}
	return name
}

// A Workload is a fixed set of grids. One op of a benchmark solves them all.
type Workload struct {
	Spec
	Grids []grid.Grid
	Cells int // their total area

	want, got []answer.Answer
}

// Load makes the grids and works out the right answers.
func (s Spec) Load() (*Workload, error) {
	grids, err := s.Make()
	if err != nil {
		return nil, err
	}
	w := &Workload{Spec: s, Grids: grids, want: make([]answer.Answer, len(grids)), got: make([]answer.Answer, len(grids))}
	inParallel(len(grids), func(i int) { w.want[i] = answer.Right(grids[i]) })
	for _, g := range grids {
		w.Cells += len(g.Cells())
	}
	return w, nil
}

// LoadUnless is Load that does not wait for the grids once ctx has ended.
func (s Spec) LoadUnless(ctx context.Context) (*Workload, error) {
	var w *Workload
	done := make(chan error, 1)
	go func() {
		var err error
		w, err = s.Load()
		done <- err
	}()
	select {
	case err := <-done:
		return w, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Answer returns the right answer for grid number i.
func (w *Workload) Answer(i int) answer.Answer { return w.want[i] }

// Solve is one op. It keeps the answers for Verify.
func (w *Workload) Solve(s answer.Solver) {
	for i, g := range w.Grids {
		w.got[i] = answer.From(s, g)
	}
}

// A WrongAnswer is a solver's mistake on one of a workload's grids.
type WrongAnswer struct {
	Name      string
	Case      int // from 1
	Grid      grid.Grid
	Got, Want answer.Answer
}

func (e *WrongAnswer) Error() string {
	return fmt.Sprintf("%s: wrong answer on case %d: got %v, want %v", e.Name, e.Case, e.Got, e.Want)
}

// Verify checks the answers of the last Solve, by the named solver, and forgets
// them. The error is a *WrongAnswer.
func (w *Workload) Verify(impl string) error {
	defer clear(w.got)
	for i, got := range w.got {
		if got != w.want[i] {
			return &WrongAnswer{w.Name(impl), i + 1, w.Grids[i], got, w.want[i]}
		}
	}
	return nil
}

// Check is Verify for a seat's answers, to the grids from number first on.
func (w *Workload) Check(impl string, first int, codes []int32) error {
	for i, code := range codes {
		i = (first + i) % len(w.Grids)
		if want := w.want[i]; code != seat.Code(want.Minutes, want.OK) {
			return &WrongAnswer{w.Name(impl), i + 1, w.Grids[i], answer.Answer{Problem: w.Problem, OK: code != 0, Minutes: int(code) - 1}, want}
		}
	}
	return nil
}
