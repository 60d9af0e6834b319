package worker

import (
	"runtime"
	"time"
)

// Retained returns the heap memory that a solver held on to, until release dropped the last reference
// to it. It counts the bytes freed, since the heap's size also moves when the runtime starts a thread.
func Retained(release func()) int64 {
	_, before := collect()
	release()
	_, after := collect()
	return after - before
}

// collect runs the collector, and returns the bytes that are live and all that were ever freed.
func collect() (live, freed int64) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // what a sync.Pool or a finaliser holds goes only in the second cycle
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc), int64(stats.TotalAlloc - stats.HeapAlloc)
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
	ticker := time.NewTicker(time.Millisecond)
	done := make(chan struct{})
	defer ticker.Stop()
	before, _ := collect()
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
