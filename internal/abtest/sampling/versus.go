package sampling

import (
	"context"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lists"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/sync/errgroup"
)

// checkpoints are the numbers of layouts after which a time from short turns may be settled.
var checkpoints = []int{12, 24, 48}

// A Versus times one build against another, once: with InTurns, or with Benchmarks.
type Versus struct {
	Threshold float64      // in percent
	Progress  func(Status) // is called before each layout
	// Files has each side's results, layout by layout.
	Files oldnew.Pair[*benchfile.File]
	// LayoutEffects are the Go benchmarks that layout alone moves far.
	LayoutEffects []LayoutEffect

	rows        [][]*sampler // the samplers of each
	mostSettled int          // of the rows, at any time
}

// NewVersus returns a Versus with empty Files.
func NewVersus(threshold float64, progress func(Status)) *Versus {
	files := oldnew.Pair[*benchfile.File]{Old: new(benchfile.File), New: new(benchfile.File)}
	return &Versus{Threshold: threshold, Progress: progress, Files: files}
}

// record adds one layout's results to a benchmark's samples, and to the Files.
func (v *Versus) record(samples *oldnew.Pair[[]*benchfmt.Result], taken oldnew.Pair[*benchfmt.Result]) {
	samples.Old = append(samples.Old, taken.Old)
	samples.New = append(samples.New, taken.New)
	v.Files.Old.Results = append(v.Files.Old.Results, taken.Old)
	v.Files.New.Results = append(v.Files.New.Results, taken.New)
}

// A Linker builds a program in a layout, and returns its path.
type Linker = func(ctx context.Context, layout int) (string, error)

// RandomLayout returns the number of a random layout.
func RandomLayout() int { return 2 + rand.IntN(1<<30) }

// A sampler takes one kind of sample for one row. Samplers that share a Linker share its program.
type sampler struct {
	linkers     oldnew.Pair[*Linker]
	take        func(ctx context.Context, programs oldnew.Pair[string]) error
	taken       int
	isNeeded    bool
	checkpoints []int
	cost        time.Duration // its share of the time for a layout
}

// sampleUpTo takes samples, a layout at a time, until each sampler that is needed has the planned number.
func (v *Versus) sampleUpTo(ctx context.Context, planned int, samplers []*sampler) error {
	isPending := func(s *sampler) bool { return s.isNeeded && s.taken < planned }
	for {
		pending := lists.Filter(samplers, isPending)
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

// sampleNewLayout links the samplers' programs, takes a sample from each, and deletes the programs.
// Links and timings never overlap, since each would slow the other.
func sampleNewLayout(ctx context.Context, samplers []*sampler) error {
	var linkers []*Linker
	for _, s := range samplers {
		linkers = lists.AppendNew(linkers, s.linkers.Both()...)
	}
	paths, err := linkAll(ctx, linkers, RandomLayout())
	if err != nil {
		return err
	}
	for _, path := range paths {
		defer os.Remove(path)
	}
	programOf := func(link *Linker) string { return paths[slices.Index(linkers, link)] }
	for _, s := range samplers {
		if err := s.take(ctx, oldnew.Map(s.linkers, programOf)); err != nil {
			return err
		}
		s.taken++
	}
	return nil
}

// linkAll gives all programs the same layout. Where two hold the same
// functions, these then lie in one order, and much of the chance cancels.
func linkAll(ctx context.Context, linkers []*Linker, layout int) (paths []string, err error) {
	paths = make([]string, len(linkers))
	var linking errgroup.Group
	linking.SetLimit(runtime.GOMAXPROCS(0))
	for i, link := range linkers {
		linking.Go(func() (err error) {
			paths[i], err = (*link)(ctx, layout)
			return err
		})
	}
	return paths, linking.Wait()
}
