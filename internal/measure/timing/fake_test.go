package timing

import (
	"bytes"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	seat "github.com/bfslab/bfslab/internal/measure/runner"
	settings "github.com/bfslab/bfslab/internal/measure/setting"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// A lab is a clock that moves only when its solvers say so.
type lab struct {
	elapsed time.Duration
	// cost returns the time of one solve.
	cost func(solver string) time.Duration
}

type fakeSolver struct {
	answer.Half
	held []byte
}

var garbage []byte

// contestant holds on to some bytes, and throws away others with each solve.
func (l *lab) contestant(name string, holds, discards int) measure.Contestant {
	return measure.Contestant{Name: name, New: func() impls.Solver {
		return &fakeSolver{held: make([]byte, holds), Half: answer.Half{Fire: func(*grid.Fire) (int, bool) {
			l.elapsed += l.cost(name)
			garbage = make([]byte, discards)
			return 1, true
		}}}
	}}
}

// The fake workload has this many grids, each of this many cells.
const grids, gridCells = 4, 25

func (l *lab) plan(rounds int, contestants ...measure.Contestant) Plan {
	g := sample.Make(grid.ProblemFire, 1, gridCells, []byte("J"+strings.Repeat(".", gridCells-1)))
	specs, _ := measure.FromFile("fake", slices.Repeat([]grid.Grid{g}, grids), measure.Problems, 1)
	return Plan{Specs: specs, Rounds: rounds, Venue: Here{contestants, func() time.Time { return time.Unix(0, 0).Add(l.elapsed) }}}
}

// read runs a plan, and reads its output as a user's tools would.
func read(t *testing.T, plan Plan) *ladder.Results {
	rounds, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	file, err := results.Read(bytes.NewReader(Format(rounds, settings.OwnSetting(1), results.PassLine)), "run")
	if err != nil {
		t.Fatal(err)
	}
	return ladder.New(file)
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*want }

func TestKnownCostsAreReported(t *testing.T) {
	costs := map[string]time.Duration{"quick": 30 * time.Microsecond, "slow": 9 * time.Millisecond}
	l := &lab{cost: func(solver string) time.Duration { return costs[solver] }}
	r := read(t, l.plan(3, l.contestant("quick", 1<<20, 0), l.contestant("slow", 0, 1024)))
	for name, want := range map[string]map[string]float64{
		"quick": {ladder.Time: grids * 30e-6, ladder.CellTime: 30e-6 / gridCells, ladder.Allocs: 0, ladder.Retained: 1 << 20},
		"slow":  {ladder.Time: grids * 9e-3, ladder.CellTime: 9e-3 / gridCells, ladder.Allocs: grids, ladder.Bytes: grids * 1024},
	} {
		for unit, value := range want {
			if got := r.Median(r.Workloads[0], name, unit); !near(got, value, 0.01) {
				t.Errorf("%s: %g %s, want %g", name, got, unit, value)
			}
		}
	}
	if r.NoiseFloor != 0 {
		t.Errorf("a noise floor of %v with a perfect clock", r.NoiseFloor)
	}
}

func TestNoiseShowsInTheNoiseFloor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	l := &lab{cost: func(string) time.Duration { return time.Duration(1e9 * math.Exp(0.2*random.NormFloat64())) }}
	// A sample is four solves, so two differ by 14% (rms), and half of them by over 10%.
	if r := read(t, l.plan(60, l.contestant("a", 0, 0))); !near(r.NoiseFloor, 0.1, 0.35) {
		t.Errorf("a noise floor of %v", r.NoiseFloor)
	}
}

// The machine is slow after each pause, as when a core has gone to sleep.
func TestNobodyAlwaysGoesFirst(t *testing.T) {
	paused := false
	l := &lab{cost: func(string) time.Duration {
		defer func() { paused = false }()
		return map[bool]time.Duration{false: time.Second, true: 3 * time.Second}[paused]
	}}
	plan := l.plan(60, l.contestant("a", 0, 0), l.contestant("b", 0, 0), l.contestant("c", 0, 0))
	plan.Progress = func(int, int) { paused = true }
	r := read(t, plan)
	for _, name := range []string{"b", "c"} {
		if ratio := r.SpeedUp(r.Workloads, name, "a"); !near(ratio.Estimate, 1, 0.1) {
			t.Errorf("%s over a, which is the same: %+v", name, ratio)
		}
	}
}

// The machine's speed wanders by a factor of two within a sample's time.
func TestShortTurnsCancelASlowSpell(t *testing.T) {
	l := new(lab)
	l.cost = func(solver string) time.Duration {
		return time.Duration(map[string]float64{"a": 100e3, "b": 103e3}[solver] * math.Exp(0.35*math.Sin(l.elapsed.Seconds()*40)))
	}
	r := read(t, l.plan(10, l.contestant("a", 0, 0), l.contestant("b", 0, 0)))
	if ratio := r.SpeedUp(r.Workloads, "a", "b"); !ratio.IsReal() || ratio.Low < 1.01 || ratio.High > 1.05 {
		t.Errorf("got %+v, want 1.03", ratio)
	}
}

// scripted is a seat whose solves cost a millisecond and some garbage.
type scripted struct {
	garbage uint64
	orders  []seat.Order
}

func (s *scripted) Do(o seat.Order) (seat.Reply, error) {
	s.orders = append(s.orders, o)
	return seat.Reply{
		Answers: slices.Repeat([]int32{seat.Code(1, true)}, o.Count), Time: time.Duration(o.Count) * time.Millisecond,
		Bytes: uint64(o.Count) * s.garbage, HeapGoal: 8 << 20,
	}, nil
}

func TestTurns(t *testing.T) {
	w, _ := new(lab).plan(1).Specs[0].Load()
	for garbage, want := range map[uint64]int{0: 1, 100: 1, 1 << 20: 16, 128 << 10: 128} {
		s := &scripted{garbage: garbage}
		heat, err := NewHeat(t.Context(), w, []Entrant{{Solver: "a", Seat: s}}, 48*time.Millisecond, false, rand.New(rand.NewPCG(1, 1)))
		if err != nil {
			t.Fatal(err)
		}
		heat.Round(t.Context())
		s.orders = nil
		samples, _ := heat.Round(t.Context())
		if s.orders[0].Solver != "a" || s.orders[0].Count != grids {
			t.Errorf("a round starts with %+v, and not by warming a new solver", s.orders[0])
		}
		solved := 0
		for _, turn := range s.orders[1:] {
			if turn.First != solved%grids || turn.Count != want {
				t.Fatalf("%d bytes a solve: after %d solves, %+v; want %d grids", garbage, solved, turn, want)
			}
			solved += turn.Count
		}
		if solved != max(48, want) || samples[0].NsPerOp() != grids*1e6 {
			t.Errorf("%d solves gave %+v", solved, samples[0])
		}
	}
}

func TestTheCollectorIsLeftAsTheUserSetIt(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(321))
	l := &lab{cost: func(string) time.Duration {
		if percent := debug.SetGCPercent(321); percent != 321 {
			t.Error("GOGC is", percent)
		}
		return time.Second
	}}
	t.Setenv("GOGC", "321")
	if rounds, _ := l.plan(1, l.contestant("a", 0, 0)).Run(t.Context()); !bytes.Contains(Format(rounds, settings.OwnSetting(1), results.PassLine), []byte(" gogc=321 ")) {
		t.Error("the file does not record it")
	}
}

func TestOnlyAColdStartPaysForANewSolver(t *testing.T) {
	for cold, want := range map[bool]float64{false: grids, true: grids * 11} {
		l := &lab{cost: func(string) time.Duration { return time.Second }}
		c := l.contestant("a", 0, 0)
		plan := l.plan(1, measure.Contestant{Name: "a", New: func() impls.Solver { l.elapsed += 10 * time.Second; return c.New() }})
		plan.Specs[0].Cold = cold
		if r := read(t, plan); !near(r.Median(r.Workloads[0], "a", ladder.Time), want, 1e-9) {
			t.Errorf("cold %v: %v s", cold, r.Median(r.Workloads[0], "a", ladder.Time))
		}
	}
}
