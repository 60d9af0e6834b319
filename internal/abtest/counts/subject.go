package counts

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/benchfile"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/sync/errgroup"
)

// A Span is the ops that a count covers: a run of To ops less a run of From, each in a process
// of its own. That leaves out the start of the process, and set-up that is done once.
type Span struct{ From, To int }

// Len returns the number of ops.
func (s Span) Len() int { return s.To - s.From }

// A Subject is a solver on a workload, or a benchmark, that is ready to be counted.
type Subject struct {
	Result *benchfmt.Result // what is known of it without counting
	Folder string           // the name of the folder for its profile
	Ops    Span             // that are counted

	samples   []opSample
	refusal   string  // why its counts would mislead, or ""
	opSeconds float64 // of a benchmark, in an ordinary run
	cells     int     // in an op, if the counts are for a cell
	scratch   string  // a folder for the simulator's files
	// run runs some ops, in the simulator if it is given that command.
	run         func(ctx context.Context, ops int, valgrind []string) error
	hardwareOps Span
	// wantedOps is how many ops would outweigh the set-up, up to maxOps.
	wantedOps, maxOps int
}

// An opSample is what one op did in one count. Only the simulator gives lines.
type opSample struct {
	counts Counts
	lines  Lines
}

// Sides are a subject on the old side and on the new. Either may be nil.
type Sides = benchfile.Pair[*Subject]

// Progress is told how far a stage of the work has come.
type Progress func(what string, done, total int)

// present returns the values of a pair that are not nil.
func present[T any](pair benchfile.Pair[*T]) []*T {
	return slices.DeleteFunc(pair.Both(), func(side *T) bool { return side == nil })
}

// Count counts the subjects. It counts a pair again, for longer, if its ops were far too few. It repeats
// a pair whose instructions differ by more than threshold percent, until it knows how much they vary.
// It returns the pairs that it has counted, which with an error may not be all, and why it refused any others.
func Count(ctx context.Context, pairs []Sides, source Source, threshold float64, progress Progress) (counted []Sides, refused []string, err error) {
	if source == None {
		return pairs, nil, nil
	}
	needsCount := func(pair Sides) bool {
		return isUnfinished(pair) && refusalOf(pair) == ""
	}
	needsAnother := func(pair Sides) bool {
		isComparable := len(present(pair)) == 2 && !isUnfinished(pair) && refusalOf(pair) == ""
		return isComparable && gate.NeedsAnotherCount(pair.Old.instructions(), pair.New.instructions(), threshold)
	}
	passes := 0
	countPass := func(pending []Sides) error {
		passes++
		return countEach(ctx, pending, source, fmt.Sprint("counting, pass ", passes), progress)
	}

	for err == nil && slices.ContainsFunc(pairs, needsCount) {
		pending := where(pairs, needsCount)
		err = countPass(pending)
		for _, pair := range pending {
			lengthen(present(pair))
		}
	}
	for err == nil && slices.ContainsFunc(pairs, needsAnother) {
		err = countPass(where(pairs, needsAnother))
	}

	for _, pair := range pairs {
		if cause := refusalOf(pair); cause != "" {
			refused = append(refused, cause)
		} else if !isUnfinished(pair) {
			counted = append(counted, pair)
		}
	}
	return counted, refused, err
}

// refusalOf says why a pair cannot be counted, or returns "".
func refusalOf(pair Sides) string {
	for _, s := range present(pair) {
		if s.refusal != "" {
			return fmt.Sprintf("%s cannot be counted: %s", s.Result.Name, s.refusal)
		}
	}
	return ""
}

// LackInstructions reports whether some count of some subjects has no figure for the instructions.
func LackInstructions(pairs []Sides) bool {
	lacks := func(s *Subject) bool { return slices.ContainsFunc(s.instructions(), math.IsNaN) }
	return slices.ContainsFunc(pairs, func(pair Sides) bool { return slices.ContainsFunc(present(pair), lacks) })
}

func where(pairs []Sides, holds func(Sides) bool) []Sides {
	return slices.DeleteFunc(slices.Clone(pairs), func(pair Sides) bool { return !holds(pair) })
}

// lengthen gives both sides more ops, and drops their samples, if either side wants far more.
func lengthen(sides []*Subject) {
	wanted := slices.MaxFunc(sides, func(a, b *Subject) int { return a.wantedOps - b.wantedOps }).wantedOps
	for _, s := range sides {
		wanted = min(wanted, s.maxOps)
	}
	if wanted <= sides[0].Ops.To {
		return
	}
	for _, s := range sides {
		s.Ops, s.samples = Span{wanted, 2 * wanted}, nil
	}
}

func (s *Subject) instructions() (all []float64) {
	for _, sample := range s.samples {
		all = append(all, sample.counts[instructions])
	}
	return all
}

// MedianByFunction divides a counted subject's median instructions among the functions.
// It takes the mean of the two middle samples where their number is even, as the median does.
func (s *Subject) MedianByFunction() map[string]float64 {
	sorted := slices.SortedFunc(slices.Values(s.samples), func(a, b opSample) int {
		return cmp.Compare(a.counts[instructions], b.counts[instructions])
	})
	middle := sorted[(len(sorted)-1)/2 : len(sorted)/2+1]
	byFunction := map[string]float64{}
	for _, sample := range middle {
		for function, count := range sample.lines.byFunction() {
			byFunction[function] += count / float64(len(middle))
		}
	}
	return byFunction
}

// countEach takes one sample of each subject.
func countEach(ctx context.Context, pairs []Sides, source Source, what string, progress Progress) error {
	var subjects []*Subject
	for _, pair := range pairs {
		subjects = append(subjects, present(pair)...)
	}
	// Simulations cannot disturb each other. Real counts can, through the caches.
	counting, ctx := errgroup.WithContext(ctx)
	counting.SetLimit(1)
	if source == Simulated {
		counting.SetLimit(runtime.GOMAXPROCS(0))
	}
	var done atomic.Int64
	for _, subject := range subjects {
		counting.Go(func() error {
			progress(what, int(done.Load()), len(subjects))
			defer done.Add(1)
			return subject.count(ctx, source)
		})
	}
	return counting.Wait()
}

func (s *Subject) count(ctx context.Context, source Source) (err error) {
	var counts Counts
	var lines Lines
	if source == Hardware {
		s.Ops = s.hardwareOps
		counts, err = s.inHardware(ctx, hardwareEvents)
	} else {
		lines, err = s.simulate(ctx)
		counts = lines.total()
	}
	if err != nil {
		return err
	}
	s.samples = append(s.samples, opSample{s.plausible(counts), lines})
	return nil
}

// plausible takes the noise of the harness out of a difference between two runs. Misses that are too
// rare to tell from the harness's become 0. Any other count below 0 is not known: its runs differed by more than their ops.
func (s *Subject) plausible(counts Counts) Counts {
	rare := max(counts[instructions]/1e6, 1e-4*float64(s.cells))
	for i, count := range counts {
		switch {
		case i >= branchMisses && math.Abs(count) < rare:
			counts[i] = 0
		case count < 0:
			counts[i] = math.NaN()
		}
	}
	return counts
}

// inHardware gives each event runs of its own, so that none waits for a free counter.
func (s *Subject) inHardware(ctx context.Context, events [len(Events)]event) (counts Counts, err error) {
	for i, e := range events {
		shorter, shorterErr := e.count(func() error { return s.run(ctx, s.hardwareOps.From, nil) })
		longer, longerErr := e.count(func() error { return s.run(ctx, s.hardwareOps.To, nil) })
		if err := cmp.Or(shorterErr, longerErr); err != nil {
			return counts, err
		}
		if longer < shorter { // its runs differed by more than their ops
			longer = math.NaN()
		}
		counts[i] = (longer - shorter) / float64(s.hardwareOps.Len())
	}
	return counts, nil
}

func isUnfinished(pair Sides) bool {
	return slices.ContainsFunc(present(pair), func(s *Subject) bool { return s.samples == nil })
}
