package lab

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// The workload has this many grids.
const grids = 4

// fake returns a solver whose solves take what cost says, and leave some garbage.
func fake(cost func() time.Duration, garbage uint64, log *[]worker.Request) contestant {
	return contestant{"fake", func(request worker.Request) (worker.Response, error) {
		*log = append(*log, request)
		response := worker.Response{Bytes: uint64(request.Count) * garbage, HeapGoal: 8 << 20, Retained: 77}
		for range request.Count {
			response.Time += cost()
		}
		return response, nil
	}}
}

func start(t *testing.T, solvers ...contestant) *rounds {
	w := &workload.Workload{Grids: make([]grid.Grid, grids), Cells: 100}
	rounds, err := newRounds(w, solvers, roundPlan{48 * time.Millisecond, true, rand.New(rand.NewPCG(1, 1))})
	if err != nil {
		t.Fatal(err)
	}
	return rounds
}

// speedUp plays rounds of two solvers, and returns how many times faster the first is.
func speedUp(rounds *rounds, count int, between func()) stats.Ratio {
	var times [2][]float64
	for range count {
		between()
		samples, _ := rounds.next()
		for i, sample := range samples {
			seconds, _ := sample.Value(benchfile.Time)
			times[i] = append(times[i], seconds)
		}
	}
	return stats.PairedRatio(times[1], times[0], 1)
}

// The machine is slow after each pause, as when a core has gone to sleep.
func TestNobodyAlwaysGoesFirst(t *testing.T) {
	var waking time.Duration
	solver := fake(func() time.Duration {
		defer func() { waking = 0 }()
		return time.Second + waking
	}, 0, new([]worker.Request))
	ratio := speedUp(start(t, solver, solver), 60, func() { waking = 2 * time.Second })
	if ratio.Significant() {
		t.Errorf("equal solvers differ: %+v", ratio)
	}
}

// The machine's speed wanders by a factor of two within a sample's time.
func TestShortTurnsCancelASlowSpell(t *testing.T) {
	var elapsed time.Duration
	costing := func(nanoseconds float64) contestant {
		return fake(func() time.Duration {
			cost := time.Duration(nanoseconds * math.Exp(0.35*math.Sin(elapsed.Seconds()*40)))
			elapsed += cost
			return cost
		}, 0, new([]worker.Request))
	}
	ratio := speedUp(start(t, costing(100e3), costing(103e3)), 10, func() {})
	if ratio.Low < 1.01 || ratio.High > 1.05 {
		t.Errorf("got %+v, want 1.03", ratio)
	}
}

func TestTurns(t *testing.T) {
	for garbage, want := range map[uint64]int{0: 1, 100: 1, 1 << 20: 16, 128 << 10: 128} {
		var log []worker.Request
		rounds := start(t, fake(func() time.Duration { return time.Millisecond }, garbage, &log))
		rounds.next()
		log = nil
		samples, _ := rounds.next()
		if log[0].Solver == "" || log[0].Count != grids {
			t.Errorf("a round starts with %+v, and not by warming a new solver", log[0])
		}
		solved := 0
		for _, turn := range log[1:] {
			if turn.First != solved%grids || turn.Count != want {
				t.Fatalf("%d bytes a solve: after %d solves, %+v; want %d grids", garbage, solved, turn, want)
			}
			solved += turn.Count
		}
		retained, _ := samples[0].Value(benchfile.Retained)
		if solved != max(48, want) || samples[0].Values[0].OrigValue != grids*1e6 || retained != 77 {
			t.Errorf("%d solves gave %+v", solved, samples[0])
		}
	}
}

// Windows' clock can tick as seldom as this.
func TestACoarseClockGetsTurnsOfManyTicks(t *testing.T) {
	const tick = 15625 * time.Microsecond
	var now time.Duration
	var log []time.Duration
	costing := func(solve time.Duration) contestant {
		return contestant{"fake", func(request worker.Request) (worker.Response, error) {
			now += 1234 * time.Microsecond // for the pipes
			began := now.Truncate(tick)
			now += time.Duration(request.Count) * solve
			if request.Solver == "" {
				log = append(log, time.Duration(request.Count)*solve)
			}
			return worker.Response{Time: now.Truncate(tick) - began, Tick: tick}, nil
		}}
	}
	for _, solve := range []time.Duration{300 * time.Nanosecond, 50 * time.Microsecond, 3 * time.Millisecond} {
		rounds := start(t, costing(solve), costing(2*solve))
		log = nil
		if ratio := speedUp(rounds, 10, func() {}); math.Abs(ratio.Estimate-2) > 0.06 {
			t.Errorf("%v a solve: got %+v, want 2", solve, ratio)
		}
		if slices.Min(log) < 15*tick || slices.Max(log) > 30*tick {
			t.Errorf("%v a solve: the turns take %v to %v", solve, slices.Min(log), slices.Max(log))
		}
	}
}
