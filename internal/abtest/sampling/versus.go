package sampling

import (
	"context"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/benchfile"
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
	Threshold float64      // in percent
	Progress  func(Status) // is called before each layout
	// Files has each side's results, layout by layout.
	Files benchfile.Pair[*benchfile.File]
	// LayoutEffects are the Go benchmarks that layout alone moves far.
	LayoutEffects []LayoutEffect

	rows        [][]*sampler // the samplers of each
	mostSettled int          // of the rows, at any time
}

// NewVersus returns a Versus with empty Files.
func NewVersus(threshold float64, progress func(Status)) *Versus {
	files := benchfile.Pair[*benchfile.File]{Old: new(benchfile.File), New: new(benchfile.File)}
	return &Versus{Threshold: threshold, Progress: progress, Files: files}
}

// record adds one layout's results to a benchmark's samples, and to the Files.
func (v *Versus) record(samples *benchfile.Pair[[]*benchfmt.Result], old, new *benchfmt.Result) {
	samples.Old, samples.New = append(samples.Old, old), append(samples.New, new)
	v.Files.Old.Results, v.Files.New.Results = append(v.Files.Old.Results, old), append(v.Files.New.Results, new)
}

// A Linker builds a program in a layout, and returns its path.
type Linker = func(ctx context.Context, layout int) (string, error)

// RandomLayout returns the number of a random layout.
func RandomLayout() int { return 2 + rand.IntN(1<<30) }

// A sampler takes one kind of sample for one row. Samplers that share a Linker share its program.
type sampler struct {
	linkers     benchfile.Pair[*Linker]
	take        func(ctx context.Context, programs benchfile.Pair[string]) error
	taken       int
	isNeeded    bool
	checkpoints []int
	cost        time.Duration // its share of the time for a layout
}

// sampleUpTo takes samples, a layout at a time, until each sampler that is needed has the planned number.
func (v *Versus) sampleUpTo(ctx context.Context, planned int, samplers []*sampler) error {
	for pending := slices.Clone(samplers); ; {
		pending = slices.DeleteFunc(pending, func(s *sampler) bool { return !s.isNeeded || s.taken >= planned })
		if len(pending) == 0 {
			return nil
		}
		v.Progress(v.status())
		began := time.Now()
		if err := sampleNewLayout(ctx, pending); err != nil {
			return err
		}
		for _, s := range pending {
			s.cost = time.Since(began) / time.Duration(len(pending))
		}
	}
}

// sampleNewLayout links the samplers' programs, takes a sample from each, and deletes the programs. All get the
// same layout: where two programs hold the same functions, these then lie in one order, and much of the chance cancels.
func sampleNewLayout(ctx context.Context, samplers []*sampler) error {
	var linkers []*Linker
	for _, s := range samplers {
		linkers = benchfile.AppendNew(linkers, s.linkers.Both()...)
	}
	layout, paths := RandomLayout(), make([]string, len(linkers))
	var linking errgroup.Group
	linking.SetLimit(runtime.GOMAXPROCS(0))
	for i, link := range linkers {
		linking.Go(func() (err error) {
			paths[i], err = (*link)(ctx, layout)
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
	for _, s := range samplers {
		programs := benchfile.MapPair(s.linkers, func(link *Linker) string { return paths[slices.Index(linkers, link)] })
		if err := s.take(ctx, programs); err != nil {
			return err
		}
		s.taken++
	}
	return nil
}
