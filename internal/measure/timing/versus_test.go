package timing

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
	"github.com/bfslab/bfslab/internal/results/stats"
	"golang.org/x/perf/benchfmt"
)

// costs are a side's milliseconds, by benchmark.
type costs map[string]float64

// A fakePair has known costs, which each layout disturbs at random.
type fakePair struct {
	name   string
	sides  [2]costs
	noise  float64
	random *rand.Rand
}

func (fakePair) Packages() (none [2]string) { return none }

func (p fakePair) Sample(context.Context, [2]string) (samples [2]*benchfmt.Result, err error) {
	for side := range samples {
		samples[side] = results.NewResult(p.name, 1)
		stall := float64(p.random.IntN(50)/49) * 3
		results.Add(samples[side], 1e6*(stall+p.sides[side][p.name]*math.Exp(p.noise*p.random.NormFloat64())), "ns/op")
	}
	return samples, nil
}

func fakePairs(old, new costs, noise float64, seed uint64) (pairs []Pair) {
	random := rand.New(rand.NewPCG(seed, 1))
	for _, name := range slices.Sorted(maps.Keys(old)) {
		pairs = append(pairs, fakePair{name, [2]costs{old, new}, noise, random})
	}
	return pairs
}

func runVersus(t *testing.T, pairs ...Pair) (*Versus, *compare.Outcome) {
	v := &Versus{Threshold: 5}
	v.Link = func(context.Context, [2]string, int) (none [2]string, err error) { return none, nil }
	o, err := v.Run(t.Context(), pairs, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	return v, o
}

func versus(t *testing.T, old, new costs, noise float64, seed uint64) *compare.Outcome {
	_, o := runVersus(t, fakePairs(old, new, noise, seed)...)
	return o
}

func TestVerdicts(t *testing.T) {
	old := costs{"a": 20, "b": 20, "c": 20, "d": 20, "e": 20}
	o := versus(t, old, costs{"a": 22, "b": 18, "c": 20, "d": 20.6, "e": 19.4}, 0.002, 1)
	for i, want := range []compare.Verdict{compare.Worse, compare.Better, compare.Same, compare.Same, compare.Same} {
		if row := o.Rows[i]; row.Verdict != want {
			t.Errorf("%s: %s, %+v; want %s", row.Name, row.Verdict, row.Ratio, want)
		}
	}
}

func TestOnlyUnclearRowsAreSampledFurther(t *testing.T) {
	same := costs{"a": 60}
	if row := versus(t, same, costs{"a": 240}, 0.03, 1).Rows[0]; row.Verdict != compare.Worse || row.OldSamples != checkpoints[0] {
		t.Errorf("a large change: %+v", row)
	}
	if row := versus(t, same, costs{"a": 72}, 0.05, 1).Rows[0]; row.Verdict != compare.Worse || row.OldSamples == checkpoints[0] {
		t.Errorf("a clear change of unclear size: %+v", row)
	}
	for seed := range uint64(10) {
		if row := versus(t, same, same, 0.3, seed).Rows[0]; row.Verdict != compare.Undecided || row.OldSamples != slices.Max(checkpoints) {
			t.Errorf("wild layouts: %+v", row)
		}
	}
}

func TestAnUndecidedRowThatLooksMuchWorseIsNoPass(t *testing.T) {
	for cost, isInconclusive := range map[float64]bool{0.5: false, 2: true} {
		o := versus(t, costs{"a": 1000}, costs{"a": 1000 * cost}, 2, 1)
		if o.Rows[0].Verdict != compare.Undecided || (o.Inconclusive != nil) != isInconclusive {
			t.Errorf("%v times the cost: %+v", cost, o)
		}
	}
}

func TestFurtherCheckpointsKeepTheErrorRate(t *testing.T) {
	const runs = 300
	same, misses, caught := costs{"a": 20, "b": 20, "c": 20}, 0, 0
	for seed := range uint64(runs) {
		rows := versus(t, same, costs{"a": 22, "b": 20, "c": 20}, 0.03, seed).Rows
		if r := rows[0].Ratio; r.Low > 1.1 || r.High < 1.1 || rows[1].Ratio.Significant() || rows[2].Ratio.Significant() {
			misses++
		}
		if rows[0].Verdict == compare.Worse {
			caught++
		}
	}
	if misses > runs/20 || caught < runs*99/100 {
		t.Errorf("in %d runs, %d had an interval that missed, and %d caught 10%%", runs, misses, caught)
	}
}

func TestEveryRowAndCheckpointIsAComparison(t *testing.T) {
	same := costs{"a": 20, "b": 20}
	v, o := runVersus(t, fakePairs(same, same, 0.01, 1)...)
	times := func(side int) []float64 { return results.By(".name").Group(&v.Files[side])[0].Samples[results.Time] }
	if want := stats.PairedRatio(times(1), times(0), 2*len(checkpoints)); o.Rows[0].Ratio != want {
		t.Errorf("got %+v, want %+v", o.Rows[0].Ratio, want)
	}
}

// A noisyUnit has a steady time. Its misses are 20% higher on the new side, in noise that 12 samples cannot see through.
type noisyUnit struct {
	fakePair
	taken int
}

func (p *noisyUnit) Sample(context.Context, [2]string) (samples [2]*benchfmt.Result, err error) {
	for side, only := range []string{"old-things", "new-things"} {
		samples[side] = results.NewResult("a", 1)
		results.Add(samples[side], 1, "ns/op")
		results.Add(samples[side], float64(100+36*side+80*(p.taken%3)), "misses/op")
		results.Add(samples[side], 1, only)
	}
	p.taken++
	return samples, nil
}

func TestOtherUnitsAreSampledUntilTheyAreDecidedOrAreListed(t *testing.T) {
	_, o := runVersus(t, new(noisyUnit))
	if row := o.Rows[1]; row.Verdict != compare.Worse || row.OldSamples == checkpoints[0] {
		t.Errorf("got %+v", row)
	}
	if !slices.Equal(slices.Concat(o.OnlyOld, o.OnlyNew), []string{"a in old-things", "a in new-things"}) {
		t.Errorf("listed %v and %v", o.OnlyOld, o.OnlyNew)
	}
}

func TestLayoutIsToldFromNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for slow, want := range map[float64]float64{1: 0, 1.4: 0.4} {
		one := new(benchmarkPair)
		for layout := range checkpoints[0] {
			cost := float64(layout%2) * math.Log(slow)
			one.byLayout = append(one.byLayout, [2]float64{cost + 0.05*random.NormFloat64(), cost + 0.05*random.NormFloat64()})
		}
		if got := one.layoutEffect(); math.Abs(got-want) > 0.1 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestASampleHasTheLeastAllocationsOfItsRuns(t *testing.T) {
	var runs []*benchfmt.Result
	for i, allocs := range []float64{3, 9, 2, 3} {
		runs = append(runs, results.NewResult("a", 1))
		results.Add(runs[i], float64(100*i), "ns/op")
		results.Add(runs[i], 16*allocs, results.Bytes)
		results.Add(runs[i], allocs, results.Allocs)
	}
	got := summarize(runs, 1, 3)
	if got.Values[0].OrigValue != 200 || results.Value(got, results.Bytes) != 32 || results.Value(got, results.Allocs) != 2 {
		t.Errorf("%+v", got.Values)
	}
}
