// Package workload defines what the benchmarks solve. go test -bench and the
// bfslab command both use it, so they measure the same thing under the same names.
//
// A [Spec] names some grids, and knows how to make them: from a family of package gen, from a user's file
// (file.go), or from a terrain that gen does not have (unseen.go). Loading it gives a [Workload], which has the grids and
// their right answers. Those come from package answer, which shares no code with a solver. A [Name] is the
// workload's part of a benchmark's name (name.go).
//
// One op solves all of a workload's grids. There are always several, and hundreds if they are small:
// a CPU learns the branches of one small grid, and would then solve it far faster than any real program does.
package workload

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// DefaultSeed is the seed of every published figure.
const DefaultSeed = 1

// Sizes are the sides of the standard square workloads.
var Sizes = []int{19, 100, 316, 1000}

// Problems are the two problems.
var Problems = []grid.Problem{grid.ProblemFire, grid.ProblemDoors}

// A Spec is a workload whose grids have not been made yet.
type Spec struct {
	Name
	Problem  grid.Problem
	Make     func() ([]grid.Grid, error)
	Checksum uint32 // of the file that the grids come from, or 0
}

// Generated returns the workload of a family.
func Generated(problem grid.Problem, family string, size Size, seed uint64) (Spec, error) {
	series := gen.Series{Family: family, Rows: size.Rows, Cols: size.Cols, Seed: seed}
	return specOf(series, problem), series.Check(problem)
}

// Standard returns the workload of the published figures, for a family that is known to
// have the problem. That is a family of package gen, or one of UnseenFamilies.
func Standard(problem grid.Problem, family string, side int) Spec {
	spec := specOf(gen.Series{Family: family, Rows: side, Cols: side, Seed: DefaultSeed}, problem)
	if slices.Contains(UnseenFamilies(), family) {
		spec.Make = func() ([]grid.Grid, error) { return unseenCases(problem, family) }
	}
	return spec
}

func specOf(series gen.Series, problem grid.Problem) Spec {
	name := Name{Function: FunctionName(problem), Family: series.Family, Size: Size{Rows: series.Rows, Cols: series.Cols}}
	return Spec{Name: name, Problem: problem, Make: func() ([]grid.Grid, error) { return Cases(series, problem) }}
}

// caseCount returns how many grids a workload has: enough that the branch predictor cannot learn them.
// It is a multiple of four, since four cases hold every ending, number of exits and corridor layout.
func caseCount(series gen.Series) int {
	const (
		group    = 4
		minCells = 500_000
		maxGrids = 600
	)
	area := series.Rows * series.Cols
	if series.Map != nil {
		area = len(series.Map.Cells())
	}
	groups := (minCells-1)/(group*area) + 1
	if hasScene := strings.Contains(series.Family, "-"); hasScene {
		// A short search visits a few thousand cells, however large its grid is.
		const (
			enoughGrids = 64
			maxCells    = 300_000_000
		)
		groups = max(groups, min(enoughGrids, maxCells/area)/group)
	}
	return min(group*groups, maxGrids)
}

// Cases makes the grids of a workload.
func Cases(series gen.Series, problem grid.Problem) ([]grid.Grid, error) {
	return FirstCases(series, problem, caseCount(series))
}

// FirstCases makes the first grids of a series.
func FirstCases(series gen.Series, problem grid.Problem, count int) ([]grid.Grid, error) {
	grids := make([]grid.Grid, count)
	errs := make([]error, len(grids))
	inParallel(len(grids), func(i int) { grids[i], errs[i] = series.Grid(problem, i) })
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return grids, nil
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

// A Workload is a fixed set of grids. One op of a benchmark solves them all.
type Workload struct {
	Spec
	Grids []grid.Grid
	Want  []answer.Answer // by grid
	Cells int             // their total area
}

// Load makes the grids and works out the right answers. It does not wait for them once ctx has ended.
func (s Spec) Load(ctx context.Context) (*Workload, error) {
	w := &Workload{Spec: s}
	done := make(chan error, 1)
	go func() { done <- w.load() }()
	select {
	case err := <-done:
		return w, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (w *Workload) load() (err error) {
	w.Grids, err = w.Make()
	if err != nil {
		return err
	}
	w.Want = make([]answer.Answer, len(w.Grids))
	inParallel(len(w.Grids), func(i int) { w.Want[i] = answer.Right(w.Grids[i]) })
	for _, g := range w.Grids {
		w.Cells += len(g.Cells())
	}
	return nil
}

// A WrongAnswer is a solver's mistake on one of a workload's grids.
type WrongAnswer struct {
	*Workload
	Solver string
	Index  int // of the grid
	Got    answer.Answer
}

func (e *WrongAnswer) Error() string {
	return fmt.Sprintf("%s: wrong answer on case %d: got %v, want %v", e.BenchmarkName(e.Solver), e.Index+1, e.Got, e.Want[e.Index])
}

// An Outline is a workload without its grids, and the work that an ordinary search does on them all.
type Outline struct {
	Name
	Grids, Cells int
	spread.Work
}

// Outline searches the workload's grids.
func (w *Workload) Outline() Outline {
	o := Outline{Name: w.Name, Grids: len(w.Grids), Cells: w.Cells}
	for _, g := range w.Grids {
		o.Work = o.Work.Plus(spread.WorkOn(g))
	}
	return o
}
