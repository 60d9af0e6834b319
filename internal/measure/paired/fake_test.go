package paired

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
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
	return measure.Contestant{Name: name, New: func() answer.Solver {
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
	return Plan{Specs: specs, Contestants: contestants, Rounds: rounds, now: func() time.Time { return time.Unix(0, 0).Add(l.elapsed) }}
}

// read runs a plan, and reads its output as a user's tools would.
func read(t *testing.T, plan Plan) *ladder.Results {
	rounds, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	file, err := results.Read(bytes.NewReader(Format(rounds, 1)), "run")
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
	plan := l.plan(12, l.contestant("a", 0, 0), l.contestant("b", 0, 0), l.contestant("c", 0, 0))
	plan.Progress = func() { paused = true }
	r := read(t, plan)
	for _, name := range []string{"b", "c"} {
		if ratio := r.SpeedUp(r.Workloads, name, "a"); !near(ratio.Median, 1, 0.001) {
			t.Errorf("%s over a, which is the same: %+v", name, ratio)
		}
	}
}
