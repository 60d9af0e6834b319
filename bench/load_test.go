package bench

import (
	"flag"
	"math"
	"runtime"
	"sync/atomic"
	"testing"
	"time"
)

// measureLoad runs a benchmark of so many requests. Each returns the latency that it is to be recorded with.
func measureLoad(t *testing.T, requests string, request func(number int64) time.Duration) (result testing.BenchmarkResult, served int64) {
	defer flag.Set("test.benchtime", flag.Lookup("test.benchtime").Value.String())
	flag.Set("test.benchtime", requests)
	result = testing.Benchmark(func(b *testing.B) {
		var count atomic.Int64
		load := StartLoad(b)
		b.RunParallel(func(pb *testing.PB) {
			for load.Next(pb) {
				latency := request(count.Add(1))
				load.Record(time.Now().Add(-latency))
			}
		})
		load.Report()
		served = count.Load()
	})
	t.Log(result, result.MemString())
	return result, served
}

func TestThePercentilesAreThoseOfTheRequests(t *testing.T) {
	got, _ := measureLoad(t, "100000x", func(number int64) time.Duration { return time.Duration(1+number%200) * time.Second })
	for unit, want := range map[string]float64{"p50-ns": 100e9, "p99-ns": 198e9} {
		if math.Abs(got.Extra[unit]/want-1) > 0.006 {
			t.Errorf("%s is %v, want %v", unit, got.Extra[unit], want)
		}
	}
	if got.Extra["collections"] != 0 || got.AllocsPerOp() != 0 || got.Extra["peak-B"] > 1e6 {
		t.Error("recording makes garbage")
	}
}

var garbage atomic.Pointer[[64 << 10]byte]

func TestGarbageMakesASampleSpanSeveralCollections(t *testing.T) {
	const size = 64 << 10
	live := newTree(1e6)
	defer runtime.KeepAlive(live)
	got, served := measureLoad(t, "100x", func(int64) time.Duration {
		garbage.Store(new([size]byte))
		return time.Second
	})
	if got.Extra["collections"] < enoughCollections || served <= 100 {
		t.Errorf("%d requests", served)
	}
	if got.AllocedBytesPerOp()/size != 1 || got.AllocsPerOp() != 1 || math.Abs(got.Extra["ns/op"]*float64(served)/float64(got.T)-1) > 0.001 {
		t.Errorf("the figures are not for each of %d requests", served)
	}
	if peak := got.Extra["peak-B"]; peak < 16e6 || peak > float64(served*size) {
		t.Errorf("the heap grew by %v beside 32 MB", peak)
	}
}

func TestALiveHeapStaysUntilItsBenchmarkEnds(t *testing.T) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	defer flag.Set("test.benchtime", flag.Lookup("test.benchtime").Value.String())
	flag.Set("test.benchtime", "1x")
	before := heap()
	var during float64
	testing.Benchmark(func(b *testing.B) {
		KeepLiveHeap(b, 20)
		b.Run("sub", func(*testing.B) { during = heap() })
	})
	if after := heap(); math.Abs(during-before-20) > 1 || after-before > 1 {
		t.Errorf("the heap had %.1f, %.1f and %.1f MB", before, during, after)
	}
}
