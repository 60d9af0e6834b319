package service

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bfslab/bfslab/bench"
	"github.com/bfslab/bfslab/impls"
)

// A request is a short Fire search on a large grid.
const loadSize = 1000

// A handler answers requests, one at a time.
type handler func(bench.FireCase)

// BenchmarkLoad keeps every core busy with requests, without and with a large live heap. Each
// goroutine has a solver of its own. The loop is closed, so p99 leaves out queueing: see bench.Load.
//
// live= is the heap that is full of pointers. The grids are 64 MB more, with none, so even
// at live=0MB garbage piles up to that size between collections.
func BenchmarkLoad(b *testing.B) {
	for _, megabytes := range []int{0, 256} {
		b.Run(fmt.Sprintf("family=%s/size=%d/live=%dMB", fireFamily, loadSize, megabytes), func(b *testing.B) {
			bench.KeepLiveHeap(b, megabytes)
			for _, name := range solvers {
				b.Run("impl="+name, func(b *testing.B) { serve(b, ownedByGoroutine(b, name)) })
			}
		})
	}
}

// BenchmarkOwner asks where a handler should get its solver from.
func BenchmarkOwner(b *testing.B) {
	const megabytes = 256
	b.Run(fmt.Sprintf("family=%s/size=%d/live=%dMB", fireFamily, loadSize, megabytes), func(b *testing.B) {
		bench.KeepLiveHeap(b, megabytes)
		for _, name := range []string{"ring", "stamps"} { // any solver that keeps buffers will do
			b.Run("owner=search/impl="+name, func(b *testing.B) { serve(b, ownedBySearch(b, name)) })
			b.Run("owner=pool/impl="+name, func(b *testing.B) { serve(b, ownedByPool(b, name)) })
			b.Run("owner=goroutine/impl="+name, func(b *testing.B) { serve(b, ownedByGoroutine(b, name)) })
		}
	})
}

// ownedBySearch makes a new solver for each search, so all its buffers become garbage.
func ownedBySearch(b *testing.B, name string) func() handler {
	return func() handler {
		return func(c bench.FireCase) { escape(b, newSolver(b, name), c) }
	}
}

// ownedByPool suits a server such as net/http's, which starts a goroutine for each connection.
func ownedByPool(b *testing.B, name string) func() handler {
	pool := &sync.Pool{New: func() any { return newSolver(b, name) }}
	return func() handler {
		return func(c bench.FireCase) {
			solver := pool.Get().(impls.Solver)
			defer pool.Put(solver)
			escape(b, solver, c)
		}
	}
}

// ownedByGoroutine suits a fixed set of workers.
func ownedByGoroutine(b *testing.B, name string) func() handler {
	return func() handler {
		solver := newSolver(b, name)
		return func(c bench.FireCase) { escape(b, solver, c) }
	}
}

// serve runs a handler on each of GOMAXPROCS goroutines.
func serve(b *testing.B, newHandler func() handler) {
	cases := bench.FireCases(b, fireFamily, loadSize)
	handlers := make(chan handler, runtime.GOMAXPROCS(0))
	var warmingUp sync.WaitGroup
	for range cap(handlers) {
		handle := newHandler()
		handlers <- handle
		warmingUp.Go(func() {
			for _, c := range cases {
				handle(c)
			}
		})
	}
	warmingUp.Wait()

	var requests atomic.Uint64
	load := bench.StartLoad(b)
	b.RunParallel(func(pb *testing.PB) {
		handle := <-handlers
		for load.Next(pb) {
			c := cases[requests.Add(1)%uint64(len(cases))]
			began := time.Now()
			handle(c)
			load.Record(began)
		}
	})
	load.Report()
}
