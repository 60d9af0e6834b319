package counts

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"golang.org/x/perf/benchfmt"
)

// A Span is the ops that a count covers: a run of To ops less a run of From, each in a process
// of its own. That leaves out the start of the process, and set-up that is done once.
type Span struct{ From, To int }

// Len returns the number of ops.
func (s Span) Len() int { return s.To - s.From }

// OpsIn returns how many ops take some time, at so many seconds each.
func OpsIn(total time.Duration, seconds float64) int {
	return 1 + int(total.Seconds()/max(seconds, 1e-9))
}

// A Subject is something that is ready to be counted.
type Subject struct {
	Result *benchfmt.Result // what is known of it without counting
	Folder string           // the name of the folder for its profile
	// Run runs some ops in a new process. If simulator is not nil, the process's command follows that.
	Run         func(ctx context.Context, ops int, simulator []string) error
	Ops         Span   // that are counted
	HardwareOps Span   // that take the place of Ops with hardware counters, which have time for more
	Cells       int    // in an op, if the counts are for a cell; otherwise 0
	Scratch     string // a folder for the simulator's files

	samples   []opSample
	refusal   string  // why its counts would mislead, or ""
	opSeconds float64 // of a benchmark, in an ordinary run
	// wantedOps is how many ops would outweigh the set-up, up to maxOps.
	wantedOps, maxOps int
}

// An opSample is what one op did in one count. Only the simulator gives lines.
type opSample struct {
	counts Counts
	lines  Lines
}

// Sides are a subject on the old side and on the new. Either may be nil.
type Sides = oldnew.Pair[*Subject]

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

func (s *Subject) addSample(ctx context.Context, source Source) error {
	if source == Hardware {
		s.Ops = s.HardwareOps
		counts, err := s.inHardware(ctx, hardwareEvents)
		if err != nil {
			return err
		}
		s.samples = append(s.samples, opSample{counts: s.plausible(counts)})
		return nil
	}
	lines, err := s.simulate(ctx)
	if err != nil {
		return err
	}
	s.samples = append(s.samples, opSample{counts: s.plausible(lines.total()), lines: lines})
	return nil
}

// plausible takes the noise of the harness out of a difference between two runs. Misses that are too
// rare to tell from the harness's become 0. Any other count below 0 is not known: its runs differed by more than their ops.
func (s *Subject) plausible(counts Counts) Counts {
	rare := max(counts[instructions]/1e6, 1e-4*float64(s.Cells))
	for i, count := range counts {
		isMiss := i >= branchMisses
		switch {
		case isMiss && math.Abs(count) < rare:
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
		shorter, err := e.count(func() error { return s.Run(ctx, s.HardwareOps.From, nil) })
		if err != nil {
			return counts, err
		}
		longer, err := e.count(func() error { return s.Run(ctx, s.HardwareOps.To, nil) })
		if err != nil {
			return counts, err
		}
		if longer < shorter { // its runs differed by more than their ops
			longer = math.NaN()
		}
		counts[i] = (longer - shorter) / float64(s.HardwareOps.Len())
	}
	return counts, nil
}
