package testbin

import (
	"context"
	"math"
	"time"

	"github.com/bfslab/bfslab/internal/results"
)

const (
	// A run is short, so that the machine's speed changes little before the other side's.
	shortestRun = 3 * time.Millisecond
	// A benchmark that allocates runs until it has filled Go's least heap four
	// times, so that it pays for its collections, unless that takes longGarbageRun.
	enoughGarbage, longGarbageRun = 16 << 20, 50 * time.Millisecond
	// No run is made longer once it takes go test's default time.
	longestRun = time.Second
	// A run is too short if an op takes this many times longer in it than in a longer one.
	// Most of it is then set-up, or caches filling, which would hide a change.
	unsteady = 1.2
)

// A Pace says how to run a benchmark briefly, and what that costs on the slowest binary.
type Pace struct {
	Ops           int
	Timed, Wall   time.Duration // for the ops, and for the whole process
	Bytes, Allocs float64       // for an op

	seconds []float64 // for an op, on each binary
}

// Calibrate finds one Pace for a benchmark in several binaries, since the cost of an op can depend on their number.
func Calibrate(ctx context.Context, name string, binaries ...Binary) (Pace, error) {
	pace, err := measurePace(ctx, name, 1, binaries)
	startUp := pace.Wall
	for err == nil && max(pace.Timed, pace.Wall-startUp) < longestRun && pace.Ops < 1e9 {
		growth := pace.shortfall(startUp)
		isEnough := growth <= 1
		if isEnough {
			growth = 4
		}
		var longer Pace
		longer, err = measurePace(ctx, name, int(min(math.Ceil(float64(pace.Ops)*min(1.2*growth, 100)), 1e9)), binaries)
		// A slow spell of the machine looks like set-up too, but passes.
		for i := 0; i < 3 && err == nil && isEnough && !pace.isAsFastAs(longer); i++ {
			pace, err = measurePace(ctx, name, pace.Ops, binaries)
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
	for i := range p.seconds {
		if p.seconds[i] > unsteady*longer.seconds[i] {
			return false
		}
	}
	return true
}

// measurePace takes each binary's best of up to three runs, so that neither a pause of the
// machine nor the runtime's own allocations mislead.
func measurePace(ctx context.Context, name string, ops int, binaries []Binary) (Pace, error) {
	pace := Pace{Ops: ops}
	for _, binary := range binaries {
		seconds, bytes, allocs, wall := math.Inf(1), math.Inf(1), math.Inf(1), time.Hour
		for i := 0; i == 0 || i < 3 && wall < longGarbageRun; i++ {
			began := time.Now()
			result, err := binary.Run(ctx, name, ops)
			if err != nil {
				return pace, err
			}
			least := func(best float64, unit string) float64 {
				value, _ := result.Value(unit)
				return min(best, value)
			}
			seconds, wall = least(seconds, results.Time), min(wall, time.Since(began))
			bytes, allocs = least(bytes, results.Bytes), least(allocs, results.Allocs)
		}
		pace.Bytes, pace.Allocs = max(pace.Bytes, bytes), max(pace.Allocs, allocs)
		pace.seconds = append(pace.seconds, seconds)
		pace.Timed, pace.Wall = max(pace.Timed, time.Duration(1e9*seconds*float64(ops))), max(pace.Wall, wall)
	}
	return pace, nil
}
