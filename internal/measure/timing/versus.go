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

// checkpoints are the numbers of layouts after which a benchmark may be settled.
var checkpoints = []int{12, 24, 48}

// Names are those of the benchmarks that both sides have, and that only one has.
type Names struct{ Both, OnlyOld, OnlyNew []string }

func (n *Names) add(name string, inOld, inNew bool) {
	switch {
	case inOld && inNew:
		n.Both = append(n.Both, name)
	case inOld:
		n.OnlyOld = append(n.OnlyOld, name)
	default:
		n.OnlyNew = append(n.OnlyNew, name)
	}
}

// A Pair is the old build and the new, linked in one layout.
type Pair struct {
	Names
	// Sample times a benchmark on both sides, in turns.
	Sample   func(ctx context.Context, name string) ([2]*benchfmt.Result, error)
	Programs []string // to delete afterwards
}

// A LinkFunc gives both sides the same layout number. Where they hold the same functions those
// then lie in the same order, and much of the chance cancels. After the first call there may
// be several at once. Only the named benchmarks will be sampled, or with no names any.
type LinkFunc func(ctx context.Context, layout int, names []string) (Pair, error)

// A Versus times one build against another.
//
// Where the linker happens to put a loop changes its speed by several percent,
// and no repeating removes that. So each side is linked in many random layouts,
// and a layout, not a round, is the sample.
type Versus struct {
	Threshold float64 // in percent
	Random    *rand.Rand

	// Files has the samples of the old side and the new, layout by layout, once Run has ended.
	Files [2]results.File
}

// Run samples every benchmark up to the first checkpoint, and the unclear ones further.
// It calls progress before each layout.
func (v *Versus) Run(ctx context.Context, link LinkFunc, progress func(done, planned int)) (*compare.Outcome, error) {
	v.Files[0].NoiseFloor, v.Files[1].NoiseFloor = -1, -1
	pairs, err := v.linkSeveral(ctx, link, 1, nil) // alone, since it fills the build cache
	if err != nil {
		return nil, err
	}
	names := pairs[0].Names
	unsettled := names.Both
	var outcome *compare.Outcome
	done := 0
	for _, planned := range checkpoints {
		// Links and timings never overlap, since each would slow the other.
		for ; done < planned && len(unsettled) > 0; done++ {
			progress(done, planned)
			if len(pairs) == 0 {
				pairs, err = v.linkSeveral(ctx, link, min(runtime.GOMAXPROCS(0), planned-done), unsettled)
			}
			if err == nil {
				err = v.sample(ctx, pairs[0], unsettled)
			}
			if err != nil {
				return nil, err
			}
			pairs = pairs[1:]
		}
		outcome = compare.Paired(&v.Files[0], &v.Files[1], v.Threshold, len(checkpoints))
		unsettled = nil
		for i, row := range outcome.Rows { // in the order of their first samples
			if !isSettled(row) {
				unsettled = append(unsettled, names.Both[i])
			}
		}
	}
	outcome.OnlyOld = append(outcome.OnlyOld, names.OnlyOld...)
	outcome.OnlyNew = append(outcome.OnlyNew, names.OnlyNew...)
	return outcome, nil
}

// Layout draws the number of a random layout.
func (v *Versus) Layout() int { return 2 + v.Random.IntN(1<<30) }

func (v *Versus) linkSeveral(ctx context.Context, link LinkFunc, count int, names []string) ([]Pair, error) {
	pairs := make([]Pair, count)
	var linking errgroup.Group
	for i := range pairs {
		layout := v.Layout()
		linking.Go(func() (err error) {
			pairs[i], err = link(ctx, layout, names)
			return err
		})
	}
	return pairs, linking.Wait()
}

func (v *Versus) sample(ctx context.Context, pair Pair, names []string) error {
	for _, program := range pair.Programs {
		defer os.Remove(program)
	}
	for _, name := range names {
		samples, err := pair.Sample(ctx, name)
		if err != nil {
			return err
		}
		for side, sample := range samples {
			v.Files[side].Results = append(v.Files[side].Results, sample)
		}
	}
	return nil
}

// isSettled wants more than a verdict: the user also needs to know the change to
// 2.5%, or a large one to an eighth of it.
func isSettled(row compare.Row) bool {
	ratio := row.Pairing.Ratio
	margin, change := ratio.High/ratio.Estimate-1, max(ratio.Estimate, 1/ratio.Estimate)-1
	return row.Verdict != compare.Undecided && margin <= max(0.025, change/8)
}
