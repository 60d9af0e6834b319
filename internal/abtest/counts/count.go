package counts

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/lists"
	"golang.org/x/sync/errgroup"
)

// Progress is told how far a stage of the work has come.
type Progress func(stage string, done, total int)

// Count counts the subjects, again and again for as long as the stopping rule asks. The threshold is in percent.
// It returns the pairs that it has counted, which with an error may not be all, and why it refused any others.
func Count(ctx context.Context, pairs []Sides, source Source, threshold float64, progress Progress) (counted []Sides, refused []string, err error) {
	if source == None {
		return pairs, nil, nil
	}
	c := counter{source: source, progress: progress}
	err = c.countUntilSettled(ctx, pairs, threshold)
	for _, pair := range pairs {
		if cause := refusalOf(pair); cause != "" {
			refused = append(refused, cause)
		} else if !isUnfinished(pair) {
			counted = append(counted, pair)
		}
	}
	return counted, refused, err
}

// A counter makes passes over some pairs.
type counter struct {
	source   Source
	progress Progress
	passes   int
}

func (c *counter) countUntilSettled(ctx context.Context, pairs []Sides, threshold float64) error {
	for slices.ContainsFunc(pairs, needsFirstCount) {
		pending := lists.Filter(pairs, needsFirstCount)
		err := c.pass(ctx, pending)
		for _, pair := range pending { // even after an error, a count of far too few ops must not stand
			lengthen(oldnew.Present(pair))
		}
		if err != nil {
			return err
		}
	}
	needsAnother := func(pair Sides) bool { return needsAnotherCount(pair, threshold) }
	for slices.ContainsFunc(pairs, needsAnother) {
		if err := c.pass(ctx, lists.Filter(pairs, needsAnother)); err != nil {
			return err
		}
	}
	return nil
}

// pass takes one sample of each subject.
func (c *counter) pass(ctx context.Context, pairs []Sides) error {
	c.passes++
	stage := fmt.Sprint("counting, pass ", c.passes)
	subjects := subjectsOf(pairs)
	// Simulations cannot disturb each other. Real counts can, through the caches.
	counting, ctx := errgroup.WithContext(ctx)
	counting.SetLimit(1)
	if c.source == Simulated {
		counting.SetLimit(runtime.GOMAXPROCS(0))
	}
	var done atomic.Int64
	for _, subject := range subjects {
		counting.Go(func() error {
			c.progress(stage, int(done.Load()), len(subjects))
			defer done.Add(1)
			return subject.addSample(ctx, c.source)
		})
	}
	return counting.Wait()
}

func subjectsOf(pairs []Sides) (subjects []*Subject) {
	for _, pair := range pairs {
		subjects = append(subjects, oldnew.Present(pair)...)
	}
	return subjects
}

func isUnfinished(pair Sides) bool {
	return slices.ContainsFunc(oldnew.Present(pair), func(s *Subject) bool { return s.samples == nil })
}

// refusalOf says why a pair cannot be counted, or returns "".
func refusalOf(pair Sides) string {
	for _, s := range oldnew.Present(pair) {
		if s.refusal != "" {
			return fmt.Sprintf("%s cannot be counted: %s", s.Result.Name, s.refusal)
		}
	}
	return ""
}

// LackInstructions reports whether some count of some subjects has no figure for the instructions.
func LackInstructions(pairs []Sides) bool {
	lacks := func(s *Subject) bool { return slices.ContainsFunc(s.instructions(), math.IsNaN) }
	return slices.ContainsFunc(subjectsOf(pairs), lacks)
}
