package timing

import (
	"context"
	"math/rand/v2"
	"os"
	"runtime"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/sync/errgroup"
)

// checkpoints are the numbers of layouts after which a time from short turns may be settled.
var checkpoints = []int{12, 24, 48}

// A Versus times one build against another: with Solvers, or with Benchmarks.
//
// Where the linker happens to put a loop changes its speed by several percent,
// and no repeating removes that. So each side is linked in many random layouts,
// and a layout, not a round, is the sample.
type Versus struct {
	Threshold float64 // in percent
	Progress  func(what string, done, planned int)
	// Files has each side's results, layout by layout.
	Files results.Pair[*results.File]
}

// NewVersus returns a Versus with empty Files.
func NewVersus(threshold float64, progress func(what string, done, planned int)) *Versus {
	return &Versus{threshold, progress, results.Pair[*results.File]{Old: new(results.File), New: new(results.File)}}
}

// record adds one layout's results to a benchmark's samples, and to the Files.
func (v *Versus) record(samples *compare.Samples, old, new *benchfmt.Result) {
	samples.Results.Old, samples.Results.New = append(samples.Results.Old, old), append(samples.Results.New, new)
	v.Files.Old.Results, v.Files.New.Results = append(v.Files.Old.Results, old), append(v.Files.New.Results, new)
}

// A Linker builds a program in a layout, and returns its path.
type Linker func(ctx context.Context, layout int) (string, error)

// RandomLayout returns the number of a random layout.
func RandomLayout() int { return 2 + rand.IntN(1<<30) }

// inNewLayout links some programs, passes their paths to use, and deletes them. All get the same layout:
// where two hold the same functions those then lie in one order, and much of the chance cancels.
func inNewLayout(ctx context.Context, linkers []Linker, use func(paths []string) error) error {
	layout, paths := RandomLayout(), make([]string, len(linkers))
	var linking errgroup.Group
	linking.SetLimit(runtime.GOMAXPROCS(0))
	for i, link := range linkers {
		linking.Go(func() (err error) {
			paths[i], err = link(ctx, layout)
			return err
		})
	}
	// Links and timings never overlap, since each would slow the other.
	if err := linking.Wait(); err != nil {
		return err
	}
	for _, path := range paths {
		defer os.Remove(path)
	}
	return use(paths)
}
