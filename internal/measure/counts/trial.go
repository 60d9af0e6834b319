package counts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/testbin"
)

// Two times of an op clearly differ where one is so many times the other. Doubt about
// a late cost only makes counting slower, so it takes less than a refusal does.
const lateFactor, refusalFactor = 1.2, 1.5

// A trial finds out natively whether a benchmark's early ops, run alone, cost what an ordinary run's do.
type trial struct {
	*testbin.Benchmark
	ops int // the early ones
	// The seconds for an op: in ordinary runs, in the early ops alone, and in runs alone of ordinary length.
	ordinary, early, alone []float64
	refusal                error
}

// runTrials repeats the trials whose times disagree, so that a slow spell of the machine does not mislead.
func runTrials(ctx context.Context, trials []*trial, progress Progress) error {
	const tries = 4
	for i, t := range trials {
		progress("trial runs", i, len(trials))
		t.refusal = t.start(ctx)
	}
	for try := range tries {
		trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.refusal != nil || t.isSteady() })
		ordinary := map[*testbin.Binary][]*testbin.Benchmark{}
		for i, t := range trials {
			progress("longer trial runs", i, len(trials))
			if try > 0 && ordinary[t.Binary] == nil && t.dependsOnOthers() {
				ordinary[t.Binary], _ = t.Run(ctx, t.Command[0]) // if it fails now, the first run stands
			}
			if again := testbin.Find(ordinary[t.Binary], t.Name); again != nil {
				t.ordinary = append(t.ordinary, again.OpTime())
			}
			t.refusal = cmp.Or(t.runAlone(ctx, &t.alone, 0), t.runAlone(ctx, &t.early, t.ops))
		}
	}
	for _, t := range trials {
		if t.refusal == nil && !t.isSteady() && t.dependsOnOthers() {
			t.refusal = fmt.Errorf("on %s an op takes %.2g times as long alone as among the other benchmarks, so it depends on what they leave behind",
				t.Owner, slices.Min(t.alone)/slices.Min(t.ordinary))
		}
	}
	return ctx.Err()
}

// start times the early ops, and returns any plain reason why the benchmark cannot be counted.
func (t *trial) start(ctx context.Context) error {
	if t.IgnoresN() {
		return errors.New("its work does not grow with b.N")
	}
	companion, err := t.Companion(ctx)
	if companion != "" {
		return fmt.Errorf("go test runs %s whenever it runs this one; give it a name that does not go on from that", companion)
	}
	wall := time.Hour
	for runs := 0; runs < 3 && err == nil; runs++ {
		began := time.Now()
		err = t.runAlone(ctx, &t.early, t.ops)
		wall = min(wall, time.Since(began))
	}
	// Work under a stopped timer is counted too, and shows only in the time of the whole process.
	const longestWall = 500 * time.Millisecond
	t.ops = max(int(float64(t.ops)*min(float64(longestWall)/float64(wall), 1)), 2*fewestOps)
	return err
}

// runAlone runs the benchmark alone, and adds the time of an op to times.
func (t *trial) runAlone(ctx context.Context, times *[]float64, ops int) error {
	alone, err := t.RunAlone(ctx, ops)
	if err == nil {
		*times = append(*times, alone.OpTime())
	}
	return err
}

// isSteady reports whether the early ops stand for the ordinary run, or whether nobody can tell, for want of a time.
// It goes by the least times, since noise only adds. Early ops may cost more, as set-up does, which a count subtracts.
func (t *trial) isSteady() bool {
	early, ordinary := slices.Min(t.early), slices.Min(t.ordinary)
	if math.IsNaN(ordinary) || early <= lateFactor*ordinary && ordinary <= lateFactor*early {
		return true
	}
	return t.alone != nil && !t.dependsOnOthers() && slices.Min(t.alone) <= lateFactor*early
}

// dependsOnOthers reports whether every run alone was far faster than every ordinary run, or far slower.
func (t *trial) dependsOnOthers() bool {
	return slices.Min(t.ordinary) > refusalFactor*slices.Max(t.alone) || slices.Min(t.alone) > refusalFactor*slices.Max(t.ordinary)
}

// mayHaveLateCost is also true for a benchmark that reports no time.
func (t *trial) mayHaveLateCost() bool { return math.IsNaN(t.OpTime()) || !t.isSteady() }
