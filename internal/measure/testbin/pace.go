package testbin

import (
	"context"
	"math"
	"time"

	"github.com/bfslab/bfslab/internal/results"
	"golang.org/x/perf/benchfmt"
)

const (
	// A run is short, so that the machine's speed changes little before the other side's.
	shortestRun = 3 * time.Millisecond
	// A benchmark that allocates runs until it has filled Go's least heap four
	// times, so that it pays for its collections, unless that takes longGarbageRun.
	enoughGarbage, longGarbageRun = 16 << 20, 50 * time.Millisecond
	// A run that is quicker than this is tried again.
	quickRun = 50 * time.Millisecond
	// No run is made longer once it takes go test's default time.
	longestRun = time.Second
	// A run is too short if an op takes this many times longer in it than in a longer one.
	// Most of it is then set-up, or caches filling, which would hide a change.
	unsteady = 1.2
)

// A Pace says how to run a benchmark briefly, and what that costs on the slower side.
type Pace struct {
	Ops           int
	Timed, Wall   time.Duration // for the ops, and for the whole process
	Bytes, Allocs float64       // for an op

	seconds [2]float64 // for an op, on each side
}

// Calibrate finds one Pace for a benchmark's old and new sides, since the cost of an op can depend on their number.
// One side may be nil.
func Calibrate(ctx context.Context, sides [2]*Benchmark) (Pace, error) {
	pace, err := measurePace(ctx, sides, 1)
	startUp := pace.Wall
	for err == nil && max(pace.Timed, pace.Wall-startUp) < longestRun && pace.Ops < 1e9 {
		growth := pace.shortfall(startUp)
		isEnough := growth <= 1
		if isEnough {
			growth = 4
		}
		var longer Pace
		longer, err = measurePace(ctx, sides, int(min(math.Ceil(float64(pace.Ops)*min(1.2*growth, 100)), 1e9)))
		// A slow spell of the machine looks like set-up too, but passes.
		for i := 0; i < 3 && err == nil && isEnough && !pace.isAsFastAs(longer); i++ {
			pace, err = measurePace(ctx, sides, pace.Ops)
		}
		if err == nil && isEnough && pace.isAsFastAs(longer) {
			break
		}
		pace = longer
	}
	return pace, err
}

// shortfall returns how many times longer the run should be.
func (p Pace) shortfall(startUp time.Duration) float64 {
	timed := float64(max(p.Timed, 1))
	growth := float64(shortestRun) / timed
	if p.Allocs > 0 {
		growth = max(growth, min(enoughGarbage/(p.Bytes*float64(p.Ops)), float64(longGarbageRun)/timed))
	}
	return min(growth, float64(longestRun)/float64(max(p.Wall-startUp, 1))) // a stopped timer can make it slow
}

func (p Pace) isAsFastAs(longer Pace) bool {
	return p.seconds[0] <= unsteady*longer.seconds[0] && p.seconds[1] <= unsteady*longer.seconds[1]
}

// measurePace takes each side's best of up to three runs, so that a pause of the machine does not mislead.
func measurePace(ctx context.Context, sides [2]*Benchmark, ops int) (Pace, error) {
	pace := Pace{Ops: ops}
	for side, benchmark := range sides {
		if benchmark == nil {
			continue
		}
		var runs []*benchfmt.Result
		wall := time.Hour
		for len(runs) == 0 || len(runs) < 3 && wall < quickRun {
			began := time.Now()
			run, err := benchmark.Run(ctx, ops)
			if err != nil {
				return pace, err
			}
			wall = min(wall, time.Since(began))
			runs = append(runs, run)
		}
		pace.seconds[side] = results.Min(runs, results.Time)
		pace.Timed = max(pace.Timed, time.Duration(1e9*pace.seconds[side]*float64(ops)))
		pace.Wall = max(pace.Wall, wall)
		pace.Bytes = max(pace.Bytes, results.Min(runs, results.Bytes))
		pace.Allocs = max(pace.Allocs, results.Min(runs, results.Allocs))
	}
	return pace, nil
}
