package bench

import (
	"math"
	"sync/atomic"
	"time"
)

// bucketsPerDoubling makes each bucket 0.3% wider than the one before.
const bucketsPerDoubling = 256

// A histogram counts times from a nanosecond to over an hour, from any number of goroutines.
// Unlike a list of the times, it allocates nothing, and so stays out of the heap's growth.
type histogram [42 * bucketsPerDoubling]atomic.Int64

func (h *histogram) add(d time.Duration) {
	bucket := int(math.Log2(float64(max(d, 1))) * bucketsPerDoubling)
	h[min(bucket, len(h)-1)].Add(1)
}

// quantile returns the time that a share of all the times do not exceed.
func (h *histogram) quantile(share float64) time.Duration {
	var total, counted int64
	for bucket := range h {
		total += h[bucket].Load()
	}
	for bucket := range h {
		counted += h[bucket].Load()
		if float64(counted) >= share*float64(total) {
			return time.Duration(math.Exp2((float64(bucket) + 0.5) / bucketsPerDoubling))
		}
	}
	return 0
}
