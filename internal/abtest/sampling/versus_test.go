package sampling

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"golang.org/x/perf/benchfmt"
)

// costs are a side's milliseconds, by benchmark.
type costs map[string]float64

// fakeRounds have known costs, which each layout disturbs at random.
func fakeRounds(old, new costs, noise float64, seed uint64) (samplers []Round) {
	random := rand.New(rand.NewPCG(seed, 1))
	for _, name := range slices.Sorted(maps.Keys(old)) {
		sample := func(side costs) *benchfmt.Result {
			result := benchfile.NewResult(name, 1)
			stall := float64(random.IntN(50)/49) * 3
			benchfile.Add(result, 1e6*(stall+side[name]*math.Exp(noise*random.NormFloat64())), "ns/op")
			return result
		}
		samplers = append(samplers, func(context.Context, oldnew.Pair[string]) (oldnew.Pair[*benchfmt.Result], error) {
			return oldnew.Pair[*benchfmt.Result]{Old: sample(old), New: sample(new)}, nil
		})
	}
	return samplers
}

func runVersus(t *testing.T, samplers ...Round) (*Versus, *gate.Outcome) {
	v := NewVersus(5, func(Status) {})
	link := func(context.Context, int) (string, error) { return "", nil }
	o, err := v.InTurns(t.Context(), oldnew.Pair[Linker]{Old: link, New: link}, samplers)
	if err != nil {
		t.Fatal(err)
	}
	return v, o
}

func versus(t *testing.T, old, new costs, noise float64, seed uint64) *gate.Outcome {
	_, o := runVersus(t, fakeRounds(old, new, noise, seed)...)
	return o
}

func TestVerdicts(t *testing.T) {
	old := costs{"a": 20, "b": 20, "c": 20, "d": 20, "e": 20}
	o := versus(t, old, costs{"a": 22, "b": 18, "c": 20, "d": 20.6, "e": 19.4}, 0.002, 1)
	for i, want := range []gate.Verdict{gate.Worse, gate.Better, gate.Same, gate.Same, gate.Same} {
		if row := o.Timed[i]; row.Time.Verdict != want {
			t.Errorf("%s: %s, %+v; want %s", row.Name, row.Time.Verdict, row.Ratio, want)
		}
	}
}

func TestOnlyUnclearRowsAreSampledFurther(t *testing.T) {
	same := costs{"a": 60}
	if row := versus(t, same, costs{"a": 240}, 0.03, 1).Timed[0]; row.Time.Verdict != gate.Worse || row.Layouts != checkpoints[0] {
		t.Errorf("a large change: %+v", row)
	}
	if row := versus(t, same, costs{"a": 72}, 0.05, 1).Timed[0]; row.Time.Verdict != gate.Worse || row.Layouts == checkpoints[0] {
		t.Errorf("a clear change of unclear size: %+v", row)
	}
	for seed := range uint64(10) {
		if row := versus(t, same, same, 0.3, seed).Timed[0]; row.Time.Verdict != gate.Undecided || row.Layouts != slices.Max(checkpoints) {
			t.Errorf("wild layouts: %+v", row)
		}
	}
}

func TestProgressCountsTheRowsThatAreSettled(t *testing.T) {
	steady := fakeRounds(costs{"a": 2000}, costs{"a": 2000}, 0.001, 1)
	wild := fakeRounds(costs{"b": 20}, costs{"b": 20}, 0.3, 1)
	var shown []Status
	v := NewVersus(5, func(status Status) { shown = append(shown, status) })
	link := func(context.Context, int) (string, error) { return "", nil }
	if _, err := v.InTurns(t.Context(), oldnew.Pair[Linker]{Old: link, New: link}, slices.Concat(steady, wild)); err != nil {
		t.Fatal(err)
	}
	if len(shown) != slices.Max(checkpoints) {
		t.Fatalf("progress was shown %d times", len(shown))
	}
	for layouts, status := range shown {
		if want := min(layouts/checkpoints[0], 1); status.Settled != want || status.Rows != 2 {
			t.Errorf("after %d layouts: %+v", layouts, status)
		}
	}
}

func TestTheTimeLeftIsThatOfTheOpenRows(t *testing.T) {
	v := &Versus{rows: [][]*sampler{
		{{taken: 12, checkpoints: checkpoints, cost: time.Hour}},
		{{taken: 6, checkpoints: ordinaryCheckpoints, cost: time.Minute}, {taken: 20, checkpoints: checkpoints, cost: time.Second, isNeeded: true}},
	}}
	want := Status{Settled: 1, Rows: 2, Least: 4 * time.Second, Most: 18*time.Minute + 28*time.Second}
	if got := v.status(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// Each estimate lies within the threshold, and two of the intervals reach beyond it.
func TestWithinTheThresholdIsTheWholeInterval(t *testing.T) {
	for change, want := range map[float64]gate.Verdict{-3: gate.Undecided, 0: gate.Same, 3: gate.Undecided} {
		var samples gate.Samples
		for layout := range 12 {
			old := benchfile.NewResult("a", 1)
			new := benchfile.NewResult("a", 1)
			benchfile.Add(old, 100, "ns/op")
			benchfile.Add(new, 100+change+float64(layout%2*6-3), "ns/op")
			samples.Results.Old = append(samples.Results.Old, old)
			samples.Results.New = append(samples.Results.New, new)
		}
		timed := gate.Paired([]gate.Samples{samples}, NewVersus(5, nil).Files, 5, 1).Timed[0]
		if timed.Time.Verdict != want {
			t.Errorf("%+v%%: %s, %+v", change, timed.Time.Verdict, timed.Ratio)
		}
	}
}

func TestAnUndecidedRowThatLooksMuchWorseIsNoPass(t *testing.T) {
	for cost, isRefused := range map[float64]bool{0.5: false, 2: true} {
		o := versus(t, costs{"a": 1000}, costs{"a": 1000 * cost}, 2, 1)
		if o.Rows[0].Verdict != gate.Undecided || (o.Refusals != nil) != isRefused {
			t.Errorf("%v times the cost: %+v", cost, o)
		}
	}
}

func TestFurtherCheckpointsKeepTheErrorRate(t *testing.T) {
	const runs = 300
	same := costs{"a": 20, "b": 20, "c": 20}
	misses := 0
	caught := 0
	for seed := range uint64(runs) {
		rows := versus(t, same, costs{"a": 22, "b": 20, "c": 20}, 0.03, seed).Timed
		if r := rows[0].Ratio; r.Low > 1.1 || r.High < 1.1 || rows[1].Ratio.Significant() || rows[2].Ratio.Significant() {
			misses++
		}
		if rows[0].Time.Verdict == gate.Worse {
			caught++
		}
	}
	if misses > runs/20 || caught < runs*99/100 {
		t.Errorf("in %d runs, %d had an interval that missed, and %d caught 10%%", runs, misses, caught)
	}
}

func TestEveryRowAndCheckpointIsAComparison(t *testing.T) {
	same := costs{"a": 20, "b": 20}
	v, o := runVersus(t, fakeRounds(same, same, 0.01, 1)...)
	times := func(side *benchfile.File) []float64 {
		return benchfile.By(".name").Group(side)[0].Samples[benchfile.Time]
	}
	if want := stats.PairedRatio(times(v.Files.New), times(v.Files.Old), 2*len(checkpoints)); o.Timed[0].Ratio != want {
		t.Errorf("got %+v, want %+v", o.Timed[0].Ratio, want)
	}
}

func TestARowsTimesHaveItsRatio(t *testing.T) {
	for seed := range uint64(20) {
		row := versus(t, costs{"a": 20}, costs{"a": 22}, 0.3, seed).Rows[0]
		if change := 100 * (row.New/row.Old - 1); math.Abs(change-*row.Change) > 1e-9 || row.Old < 0.015 || row.Old > 0.027 {
			t.Errorf("%v to %v is called %+v%%", row.Old, row.New, *row.Change)
		}
	}
}

// The time is steady. The misses are 20% higher on the new side, in noise that 12 samples cannot see through.
func TestOtherUnitsAreSampledUntilTheyAreDecidedOrAreListed(t *testing.T) {
	taken := 0
	sample := func(misses int, only string) *benchfmt.Result {
		result := benchfile.NewResult("a", 1)
		benchfile.Add(result, 1, "ns/op")
		benchfile.Add(result, float64(misses+80*(taken%3)), "misses/op")
		benchfile.Add(result, 1, only)
		return result
	}
	_, o := runVersus(t, func(context.Context, oldnew.Pair[string]) (oldnew.Pair[*benchfmt.Result], error) {
		taken++
		return oldnew.Pair[*benchfmt.Result]{Old: sample(100, "old-things"), New: sample(136, "new-things")}, nil
	})
	if row := o.Rows[1]; row.Verdict != gate.Worse || row.OldSamples == checkpoints[0] {
		t.Errorf("got %+v", row)
	}
	if !slices.Equal(slices.Concat(o.OnlyOld, o.OnlyNew), []string{"a in old-things", "a in new-things"}) {
		t.Errorf("listed %v and %v", o.OnlyOld, o.OnlyNew)
	}
}

func TestATimeOfZeroIsRefusedForThatAlone(t *testing.T) {
	sample := func(unit string) *benchfmt.Result {
		result := benchfile.NewResult("a", 1)
		benchfile.Add(result, 0, "ns/op")
		benchfile.Add(result, 1, benchfile.Bytes)
		benchfile.Add(result, 1, unit)
		return result
	}
	old := slices.Repeat([]*benchfmt.Result{sample("things")}, 2)
	new := slices.Repeat([]*benchfmt.Result{sample("things")}, 2)
	new[0].Values = new[0].Values[:2]
	samples := gate.Samples{Results: oldnew.Pair[[]*benchfmt.Result]{Old: old, New: new}}
	o := gate.Paired([]gate.Samples{samples}, NewVersus(5, nil).Files, 5, 1)
	if len(o.Refusals) != 1 || !strings.Contains(o.Refusals[0], "a time of 0") {
		t.Errorf("got %q", o.Refusals)
	}
}
