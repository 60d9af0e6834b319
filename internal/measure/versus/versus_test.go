package versus

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	seat "github.com/bfslab/bfslab/internal/measure/runner"
	paired "github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/results/stats"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// A fake is a side whose solvers have known costs, which each layout and each
// turn disturb at random.
type fake struct {
	costs       map[string]float64 // milliseconds a solve
	salt        uint64
	layoutNoise float64
}

func (f fake) String() string { return "fake" }

func (f fake) Link(_ context.Context, layout int) (paired.Venue, error) {
	return &linked{fake: f, random: rand.New(rand.NewPCG(uint64(layout), f.salt))}, nil
}

type linked struct {
	fake
	random *rand.Rand
	cost   float64
}

func (l *linked) Solvers(grid.Problem) []string { return slices.Sorted(maps.Keys(l.costs)) }

func (l *linked) Seat(context.Context, *measure.Workload) (paired.Seat, error) { return l, nil }

func (l *linked) Do(o seat.Order) (seat.Reply, error) {
	if o.Solver != "" {
		l.cost = l.costs[o.Solver] * math.Exp(l.layoutNoise*l.random.NormFloat64())
	}
	stall := float64(l.random.IntN(50)/49) * 10
	return seat.Reply{Answers: slices.Repeat([]int32{seat.Code(1, true)}, o.Count), Time: time.Duration((float64(o.Count)*l.cost + stall) * 1e6)}, nil
}

func duel(t *testing.T, old, new map[string]float64, layoutNoise float64, seed uint64) *Outcome {
	specs, _ := measure.FromFile("fake", []grid.Grid{sample.Make(grid.ProblemFire, 1, 1, []byte("J"))}, measure.Problems, 1)
	o, err := Plan{Old: fake{old, 1, layoutNoise}, New: fake{new, 2, layoutNoise}, Specs: specs, Threshold: 0.05, Seed: seed}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestVerdicts(t *testing.T) {
	o := duel(t, map[string]float64{"a": 20, "b": 20, "c": 20, "d": 20, "e": 20, "gone": 1}, map[string]float64{"a": 22, "b": 18, "c": 20, "d": 20.6, "e": 19.4, "added": 1}, 0.002, 1)
	for i, want := range []Verdict{Slower, Faster, Within, Within, Within} {
		if row := o.Rows[i]; row.Verdict != want {
			t.Errorf("%s: %s, %+v; want %s", row.Name, row.Verdict, row.Ratio, want)
		}
	}
	if len(o.Rows) != 5 || !slices.Equal(o.OnlyOld, []string{"gone"}) || !slices.Equal(o.OnlyNew, []string{"added"}) {
		t.Errorf("got %+v", o)
	}
	if old, new := o.Samples(0)[0], o.Samples(1)[0]; old.NsPerOp() >= new.NsPerOp() || len(o.Samples(1)) < 5*looks[0] {
		t.Errorf("the first samples are %+v and %+v", old, new)
	}
}

func TestOnlyUnclearRowsAreSampledFurther(t *testing.T) {
	same := map[string]float64{"a": 60}
	if row := duel(t, same, map[string]float64{"a": 240}, 0.03, 1).Rows[0]; row.Verdict != Slower || len(row.Old) != looks[0] {
		t.Errorf("a large change: %s after %d layouts", row.Verdict, len(row.Old))
	}
	if row := duel(t, same, map[string]float64{"a": 72}, 0.05, 1).Rows[0]; row.Verdict != Slower || len(row.Old) == looks[0] {
		t.Errorf("a clear change of unclear size: %s after %d layouts", row.Verdict, len(row.Old))
	}
	for seed := range uint64(10) {
		if row := duel(t, same, same, 0.3, seed).Rows[0]; row.Verdict != CannotTell || len(row.Old) != looks[len(looks)-1] {
			t.Errorf("wild layouts: %s after %d layouts", row.Verdict, len(row.Old))
		}
	}
}

func TestFurtherLooksKeepTheErrorRate(t *testing.T) {
	const runs = 300
	same, misses, caught := map[string]float64{"a": 20, "b": 20, "c": 20}, 0, 0
	for seed := range uint64(runs) {
		o := duel(t, same, map[string]float64{"a": 22, "b": 20, "c": 20}, 0.03, seed)
		if r := o.Rows[0].Ratio; r.Low > 1.1 || r.High < 1.1 || o.Rows[1].Ratio.IsReal() || o.Rows[2].Ratio.IsReal() {
			misses++
		}
		if o.Rows[0].Verdict == Slower {
			caught++
		}
	}
	if t.Log(misses, caught); misses > runs/20 || caught < runs*99/100 {
		t.Errorf("in %d runs, %d had an interval that missed, and %d caught 10%%", runs, misses, caught)
	}
}

func TestEveryRowAndLookIsAComparison(t *testing.T) {
	var row Row
	var old, new []float64
	for i := range 12 {
		old, new = append(old, 100), append(new, float64(100+i))
		row.Old, row.New = append(row.Old, paired.Sample{Ops: 1, Time: 100}), append(row.New, paired.Sample{Ops: 1, Time: time.Duration(100 + i)})
	}
	if row.judge(0.05, 7); row.Ratio != stats.PairedRatio(new, old, 21) {
		t.Errorf("got %+v", row.Ratio)
	}
}
