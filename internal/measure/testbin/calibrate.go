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
	maxWarmUpRatio = 1.2
)

// A Calibration says how to run a benchmark briefly, and what that costs on the slower side.
type Calibration struct {
	Ops           int
	Timed, Wall   time.Duration // for the ops, and for the whole process
	Bytes, Allocs float64       // for an op

	seconds [2]float64 // for an op, on each side
}

// Calibrate finds one Calibration for a benchmark's old and new sides, since the cost of an op can depend on their number.
// One side may be nil.
func Calibrate(ctx context.Context, sides [2]*Benchmark) (Calibration, error) {
	calibration, err := measureRun(ctx, sides, 1)
	startUp := calibration.Wall
	for err == nil && max(calibration.Timed, calibration.Wall-startUp) < longestRun && calibration.Ops < 1e9 {
		growth := calibration.neededGrowth(startUp)
		isEnough := growth <= 1
		if isEnough {
			growth = 4
		}
		var longer Calibration
		longer, err = measureRun(ctx, sides, int(min(math.Ceil(float64(calibration.Ops)*min(1.2*growth, 100)), 1e9)))
		// A slow spell of the machine looks like set-up too, but passes.
		for i := 0; i < 3 && err == nil && isEnough && !calibration.isAsFastAs(longer); i++ {
			calibration, err = measureRun(ctx, sides, calibration.Ops)
		}
		if err == nil && isEnough && calibration.isAsFastAs(longer) {
			break
		}
		calibration = longer
	}
	return calibration, err
}

// neededGrowth returns how many times longer the run should be.
func (p Calibration) neededGrowth(startUp time.Duration) float64 {
	timed := float64(max(p.Timed, 1))
	growth := float64(shortestRun) / timed
	if p.Allocs > 0 {
		growth = max(growth, min(enoughGarbage/(p.Bytes*float64(p.Ops)), float64(longGarbageRun)/timed))
	}
	return min(growth, float64(longestRun)/float64(max(p.Wall-startUp, 1))) // a stopped timer can make it slow
}

func (p Calibration) isAsFastAs(longer Calibration) bool {
	return p.seconds[0] <= maxWarmUpRatio*longer.seconds[0] && p.seconds[1] <= maxWarmUpRatio*longer.seconds[1]
}

// measureRun takes each side's best of up to three runs, so that a pause of the machine does not mislead.
func measureRun(ctx context.Context, sides [2]*Benchmark, ops int) (Calibration, error) {
	calibration := Calibration{Ops: ops}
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
				return calibration, err
			}
			wall = min(wall, time.Since(began))
			runs = append(runs, run)
		}
		calibration.seconds[side] = results.Min(runs, results.Time)
		calibration.Timed = max(calibration.Timed, time.Duration(1e9*calibration.seconds[side]*float64(ops)))
		calibration.Wall = max(calibration.Wall, wall)
		calibration.Bytes = max(calibration.Bytes, results.Min(runs, results.Bytes))
		calibration.Allocs = max(calibration.Allocs, results.Min(runs, results.Allocs))
	}
	return calibration, nil
}
