// Package loadtest is the benchmark of exercise 8, for the exercise and for its answer.
package loadtest

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/bfslab/bfslab/bench"
	"github.com/bfslab/bfslab/grid"
)

// Run keeps every core busy with short searches on large grids, beside 256 MB of other data.
func Run(b *testing.B, name string, handle func(*grid.Fire) (int, bool)) {
	bench.KeepLiveHeap(b, 256)
	b.Run("family=dense-exit/size=1000/live=256MB/impl="+name, func(b *testing.B) {
		cases := bench.FireCases(b, "dense-exit", 1000)
		var requests atomic.Uint64
		load := bench.StartLoad(b)
		b.RunParallel(func(pb *testing.PB) {
			for load.Next(pb) {
				c := cases[requests.Add(1)%uint64(len(cases))]
				began := time.Now()
				minutes, ok := handle(c.Grid)
				load.Record(began)
				if isRight := ok == c.OK && (!ok || minutes == c.Minutes); !isRight && !b.Failed() {
					b.Errorf("got %d, %v; want %d, %v", minutes, ok, c.Minutes, c.OK)
				}
			}
		})
		load.Report()
	})
}
