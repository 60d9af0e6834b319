package timing

import (
	"context"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/sync/errgroup"
)

// checkpoints are the numbers of layouts after which a benchmark may be settled.
var checkpoints = []int{12, 24, 48}

// A Pair is one benchmark on the old side and the new.
type Pair interface {
	// Packages returns the one whose test binary it is in, on each side; they differ if it has moved. A solver has none.
	Packages() [2]string
	// Sample times it in the two programs, in turns.
	Sample(ctx context.Context, programs [2]string) ([2]*benchfmt.Result, error)
}

// A Versus times one build against another.
//
// Where the linker happens to put a loop changes its speed by several percent,
// and no repeating removes that. So each side is linked in many random layouts,
// and a layout, not a round, is the sample.
type Versus struct {
	Threshold float64 // in percent
	// Link builds the two programs for a Pair's Packages. There may be several calls at once.
	Link func(ctx context.Context, packages [2]string, layout int) (programs [2]string, err error)

	// Files has the samples of the old side and the new, layout by layout, once Run has ended.
	Files  [2]results.File
	pairOf map[*benchfmt.Result]Pair // for each sample
}

// Run samples every pair up to the first checkpoint, and the unclear ones further.
// It calls progress before each layout.
func (v *Versus) Run(ctx context.Context, pairs []Pair, progress func(done, planned int)) (outcome *compare.Outcome, err error) {
	v.pairOf = map[*benchfmt.Result]Pair{}
	unsettled, done := pairs, 0
	for _, planned := range checkpoints {
		for done < planned && len(unsettled) > 0 {
			// Links and timings never overlap, since each would slow the other.
			layouts, err := v.linkLayouts(ctx, unsettled, min(runtime.GOMAXPROCS(0), planned-done))
			if err != nil {
				return nil, err
			}
			for _, programs := range layouts {
				progress(done, planned)
				if err := v.sample(ctx, unsettled, programs); err != nil {
					return nil, err
				}
				done++
			}
		}
		outcome = compare.Paired(&v.Files[0], &v.Files[1], v.Threshold, len(checkpoints))
		unsettled = nil
		for _, rows := range outcome.ByBenchmark() {
			if !isSettled(rows) {
				unsettled = append(unsettled, v.pairOf[rows[0].FirstSample])
			}
		}
	}
	return outcome, nil
}

// RandomLayout returns the number of a random layout.
func RandomLayout() int { return 2 + rand.IntN(1<<30) }

// linked has the programs of one layout, by a Pair's Packages.
type linked map[[2]string][2]string

func (v *Versus) linkLayouts(ctx context.Context, pairs []Pair, count int) (layouts []linked, err error) {
	var linking errgroup.Group
	for range count {
		programs, layout := linked{}, RandomLayout()
		layouts = append(layouts, programs)
		linking.Go(func() (err error) {
			for _, pair := range pairs {
				_, isLinked := programs[pair.Packages()]
				if !isLinked && err == nil {
					programs[pair.Packages()], err = v.Link(ctx, pair.Packages(), layout)
				}
			}
			return err
		})
	}
	return layouts, linking.Wait()
}

// sample takes one of each pair, and deletes the programs.
func (v *Versus) sample(ctx context.Context, pairs []Pair, programs linked) error {
	for _, both := range programs {
		defer os.Remove(both[0])
		defer os.Remove(both[1])
	}
	for _, pair := range pairs {
		samples, err := pair.Sample(ctx, programs[pair.Packages()])
		if err != nil {
			return err
		}
		for side, sample := range samples {
			v.Files[side].Results = append(v.Files[side].Results, sample)
			v.pairOf[sample] = pair
		}
	}
	return nil
}

// isSettled wants more than a verdict on each of a benchmark's rows: the user also
// needs to know the change in time to 2.5%, or a large one to an eighth of it.
func isSettled(rows []compare.Row) bool {
	ratio := rows[0].Ratio
	margin, change := ratio.High/ratio.Estimate-1, max(ratio.Estimate, 1/ratio.Estimate)-1
	isUndecided := func(row compare.Row) bool { return row.Verdict == compare.Undecided }
	return !slices.ContainsFunc(rows, isUndecided) && margin <= max(0.025, change/8)
}
