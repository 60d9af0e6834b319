package sampling

import (
	"slices"
	"time"
)

// A Status says how far a Versus has come. How many samples a row needs is known only
// at its end, so progress is counted in rows, and the time that is left is a range.
type Status struct {
	Settled, Rows int
	// Least is the time left if each row settles at its next checkpoint, and Most if none does. Both are 0 until there is an estimate.
	Least, Most time.Duration
}

// status goes by the cost of each sampler's latest sample, so it is revised with every layout.
func (v *Versus) status() Status {
	status := Status{Rows: len(v.rows)}
	settled := 0
	for _, samplers := range v.rows {
		if !slices.ContainsFunc(samplers, (*sampler).isOpen) {
			settled++
			continue
		}
		for _, s := range samplers {
			status.Most += s.timeUntil(slices.Max(s.checkpoints))
			if s.isOpen() {
				status.Least += s.timeUntil(s.nextCheckpoint())
			}
		}
	}
	// The correction for many comparisons can open a row again, which is no step back for the whole.
	v.mostSettled = max(v.mostSettled, settled)
	status.Settled = v.mostSettled
	return status
}

// isOpen reports whether the sampler will take another sample.
func (s *sampler) isOpen() bool { return s.isNeeded && s.taken < slices.Max(s.checkpoints) }

func (s *sampler) nextCheckpoint() int {
	next, _ := slices.BinarySearch(s.checkpoints, s.taken+1)
	return s.checkpoints[next]
}

func (s *sampler) timeUntil(samples int) time.Duration {
	return time.Duration(samples-s.taken) * s.cost
}
