package worker

import "time"

// ClockTick returns the step by which time.Now moves. That is some tens of
// nanoseconds on Linux and macOS, and from 0.5 to 15.6 ms on Windows.
func ClockTick() time.Duration {
	const tries = 3 // a pause of the process can make one step look longer
	tick := time.Hour
	for range tries {
		began := time.Now()
		var step time.Duration
		for step == 0 {
			step = time.Since(began)
		}
		tick = min(tick, step)
	}
	return tick
}

// MinTime returns the least time that a clock with a tick measures to within a few percent.
func MinTime(tick time.Duration) time.Duration { return 20 * tick }
