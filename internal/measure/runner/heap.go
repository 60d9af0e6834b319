package runner

import (
	"runtime"
	"time"
)

// retained measures what a new solver holds on to after one pass over the grids.
// The runtime's own heap varies by a few hundred bytes, so a small figure is
// the mean of many solvers, if those are quick.
func (r *Runner) retained(newSolver func() Instance) int64 {
	const large, many, quick = 8 << 10, 16, 50 * time.Millisecond
	mean := func(n int) int64 {
		solvers := make([]Instance, n)
		for i := range solvers {
			solvers[i] = newSolver()
			r.solve(&slot{solver: solvers[i]}, &Request{Count: len(r.grids)})
		}
		return MeasureRetained(solvers)
	}
	began := r.Now()
	one := mean(1)
	if one >= large || r.Now().Sub(began) > quick {
		return one
	}
	return mean(many)
}

// MeasureRetained drops the last references to solvers, and returns the heap memory that
// each held on to. Nothing else may be allocating.
func MeasureRetained(solvers []Instance) (retained int64) {
	with := liveHeap()
	clear(solvers)
	without := liveHeap()
	runtime.KeepAlive(solvers)
	return max(with-without, 0) / int64(len(solvers))
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // what a sync.Pool or a finaliser holds goes only in the second cycle
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// PeakHeap returns the most by which the heap grows while work runs: what that
// keeps, and its garbage until the collector frees it. It stops the program a
// thousand times a second to look, so work must not be timed.
func PeakHeap(work func()) int64 {
	var peak uint64
	look := func() {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		peak = max(peak, stats.HeapAlloc)
	}
	ticker, done := time.NewTicker(time.Millisecond), make(chan struct{})
	defer ticker.Stop()
	before := liveHeap()
	go func() {
		for {
			select {
			case <-ticker.C:
				look()
			case done <- struct{}{}:
				return
			}
		}
	}()
	work()
	<-done
	look()
	return max(int64(peak)-before, 0)
}
