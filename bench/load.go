package bench

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/child"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/worker"
)

// A Load measures a parallel benchmark as one measures a server. One op is one request:
//
//	load := bench.StartLoad(b)
//	b.RunParallel(func(pb *testing.PB) {
//		for load.Next(pb) {
//			began := time.Now()
//			handleRequest()
//			load.Record(began)
//		}
//	})
//	load.Report()
//
// The loop is closed: a goroutine starts a request only when it has finished the last. So
// the percentiles leave out the time that a real server's requests would wait in a queue.
type Load struct {
	b          *testing.B
	began      time.Time
	beganCPU   time.Duration
	before     runtime.MemStats
	heapBefore heapReading

	requests  atomic.Int64
	latencies histogram
	isEnough  atomic.Bool // the sample may end as soon as b.N requests are done
	hasEnded  atomic.Bool // a goroutine has stopped, so the others must too

	lastLook atomic.Int64 // when the heap was looked at, as a time since began
	mu       sync.Mutex   // guards the fields below
	gauge    heapGauge
	peak     uint64
}

// Beside a large heap, collections are seconds apart, and a short sample would see all of
// garbage's cost or none. So requests that make garbage go on for this many collections,
// unless those take longer than this.
const (
	enoughCollections = 4
	longestSample     = 15 * time.Second
)

// StartLoad collects any garbage, and resets b's timer. Warm the solvers up first.
func StartLoad(b *testing.B) *Load {
	gobench.Begin(b)
	gobench.KeepOnlySolversInMemoryProfile()
	l := &Load{b: b, gauge: newHeapGauge()}
	runtime.GC()
	l.heapBefore = l.gauge.read()
	runtime.ReadMemStats(&l.before)
	b.ReportAllocs()
	b.ResetTimer()
	l.beganCPU = child.OwnCPUTime()
	l.began = time.Now()
	return l
}

// Next is pb.Next, except that requests that make garbage go on until there have been four collections.
// go test does not know of the added requests, so its count of iterations may be as low as 1.
func (l *Load) Next(pb *testing.PB) bool {
	if pb.Next() {
		return true
	}
	if l.isEnough.Load() || time.Since(l.began) > longestSample {
		l.hasEnded.Store(true)
	}
	return !l.hasEnded.Load()
}

// Record notes a request that has just ended.
func (l *Load) Record(began time.Time) {
	latency := time.Since(began)
	l.latencies.add(latency)
	l.requests.Add(1)

	now := began.Sub(l.began) + latency
	last := l.lastLook.Load()
	if now-time.Duration(last) >= time.Millisecond && l.lastLook.CompareAndSwap(last, int64(now)) {
		l.lookAtHeap()
	}
}

// lookAtHeap notes the peak, and decides whether the sample is long enough.
func (l *Load) lookAtHeap() {
	l.mu.Lock()
	defer l.mu.Unlock()
	heap := l.gauge.read()
	l.peak = max(l.peak, heap.inUse)

	// What starting the goroutines allocates falls below this after a few requests.
	const someGarbage = 1 << 10
	requests := uint64(l.requests.Load())
	allocations := heap.allocations - l.heapBefore.allocations
	bytes := heap.allocated - l.heapBefore.allocated
	collections := heap.collections - l.heapBefore.collections
	makesGarbage := allocations >= requests || bytes >= requests*someGarbage
	l.isEnough.Store(!makesGarbage || collections >= enoughCollections)
}

// Report gives the time and the allocations for each request that was recorded, and adds these units:
//
//	p50-ns, p99-ns  the time within which half of the requests, and 99%, were answered
//	cpu-ns/op       the CPU time on all threads, the collector's included
//	peak-B          the most by which the heap grew
//	collections     how many the sample spans
//
// ns/op is the time from one answer to the next, so it falls as cores are added. The
// percentiles and the CPU time are left out where the system's clocks cannot measure them.
func (l *Load) Report() {
	l.b.StopTimer()
	cpu := child.OwnCPUTime() - l.beganCPU
	var after runtime.MemStats
	runtime.ReadMemStats(&after)
	requests := uint64(max(l.requests.Load(), 1))

	l.b.ReportMetric(float64(l.b.Elapsed())/float64(requests), "ns/op")
	l.b.ReportMetric(float64((after.TotalAlloc-l.before.TotalAlloc)/requests), "B/op")
	l.b.ReportMetric(float64((after.Mallocs-l.before.Mallocs)/requests), "allocs/op")
	if median := l.latencies.quantile(0.5); median >= worker.MinTime(worker.ClockTick()) {
		l.b.ReportMetric(float64(median), "p50-ns")
		l.b.ReportMetric(float64(l.latencies.quantile(0.99)), "p99-ns")
	}
	if cpu > 0 {
		l.b.ReportMetric(float64(cpu)/float64(requests), "cpu-ns/op")
	}
	peak := max(l.before.HeapAlloc, l.peak, after.HeapAlloc)
	l.b.ReportMetric(float64(peak-l.before.HeapAlloc), "peak-B")
	l.b.ReportMetric(float64(after.NumGC-l.before.NumGC), "collections")
}
