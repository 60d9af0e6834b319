package counts

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/lists"
)

const (
	// lateFactor is how many times more an op must cost in a long run than in the early ops to have a late cost.
	lateFactor = 1.2
	// refusalFactor is how many times faster or slower a benchmark must be alone to be refused.
	refusalFactor = 1.5
)

// A trial finds out natively whether a benchmark's early ops, run alone, cost what an ordinary run's do.
type trial struct {
	*testbin.Benchmark
	ops       int    // the early ops
	otherSide *trial // or nil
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
		doubtful := lists.Filter(trials, (*trial).isDoubtful)
		reruns := map[*testbin.Binary][]*testbin.Benchmark{}
		for i, t := range doubtful {
			progress(fmt.Sprintf("longer trial runs, try %d", try+1), i, len(doubtful))
			t.refusal = t.repeat(ctx, reruns)
		}
	}
	for _, t := range trials {
		if t.refusal == nil && t.dependsOnOthers() {
			t.refusal = fmt.Errorf("an op takes %.2g times as long alone as among the other benchmarks, so it depends on what they leave behind",
				slices.Min(t.alone)/slices.Min(t.ordinary))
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
	if err != nil {
		return err
	}
	if companion != "" {
		return fmt.Errorf("go test runs %s whenever it runs this benchmark; rename either, so that neither name is a prefix of the other", companion)
	}
	const runs = 3
	wall := time.Hour
	for range runs {
		began := time.Now()
		if err := t.runAlone(ctx, &t.early, t.ops); err != nil {
			return err
		}
		wall = min(wall, time.Since(began))
	}
	// Work under a stopped timer is counted too, and shows only in the time of the whole process.
	const longestWall = 500 * time.Millisecond
	affordableShare := min(float64(longestWall)/float64(wall), 1)
	t.ops = max(int(float64(t.ops)*affordableShare), 2*fewestOps)
	return nil
}

// repeat adds a run alone of ordinary length, and a run of the early ops. If runs alone disagree with
// the ordinary runs so far, it adds an ordinary run too, which reruns keeps for the binary's other trials.
func (t *trial) repeat(ctx context.Context, reruns map[*testbin.Binary][]*testbin.Benchmark) error {
	if reruns[t.Binary] == nil && t.dependsOnOthers() {
		reruns[t.Binary], _ = t.Run(ctx, t.Command[0]) // if it fails now, the first run stands
	}
	if again := testbin.Find(reruns[t.Binary], t.Name); again != nil {
		t.ordinary = append(t.ordinary, again.OpTime())
	}
	if err := t.runAlone(ctx, &t.alone, testbin.UsualOps); err != nil {
		return err
	}
	return t.runAlone(ctx, &t.early, t.ops)
}

// runAlone runs the benchmark alone, and adds the time of an op to times.
func (t *trial) runAlone(ctx context.Context, times *[]float64, ops int) error {
	alone, err := t.RunAlone(ctx, ops)
	if err != nil {
		return err
	}
	*times = append(*times, alone.OpTime())
	return nil
}

// lateness returns how many times more an op costs in a long run than in
// the early ops, or NaN with no time. It goes by the least times, since noise only adds.
func (t *trial) lateness() float64 {
	return slices.Min(slices.Concat(t.ordinary, t.alone)) / slices.Min(t.early)
}

// isDoubtful reports whether more runs may change what becomes of the benchmark.
func (t *trial) isDoubtful() bool { return t.refusal == nil && !t.isSteady() }

// isSteady reports whether the early ops stand for the ordinary run, or whether nobody can tell, for want of a time.
func (t *trial) isSteady() bool {
	hasLateCost := t.lateness() > lateFactor
	// Early ops may cost more, as with set-up, which a count subtracts. A run alone tells that from another benchmark's help.
	needsRunAlone := t.lateness() < 1/lateFactor && t.alone == nil
	return !hasLateCost && !needsRunAlone && !t.differsFromOtherSide() && !t.dependsOnOthers()
}

// differsFromOtherSide finds a late cost that set-up hides: it still shows against the other side.
func (t *trial) differsFromOtherSide() bool {
	if t.otherSide == nil || t.otherSide.refusal != nil {
		return false
	}
	gap := t.lateness() / t.otherSide.lateness()
	return gap > lateFactor || gap < 1/lateFactor
}

// dependsOnOthers reports whether every run alone was far faster than every ordinary run, or far slower.
func (t *trial) dependsOnOthers() bool {
	if t.alone == nil {
		return false
	}
	isFasterAlone := slices.Min(t.ordinary) > refusalFactor*slices.Max(t.alone)
	isSlowerAlone := slices.Min(t.alone) > refusalFactor*slices.Max(t.ordinary)
	return isFasterAlone || isSlowerAlone
}

// mayHaveLateCost is also true for a benchmark that reports no time.
func (t *trial) mayHaveLateCost() bool { return math.IsNaN(t.OpTime()) || !t.isSteady() }
