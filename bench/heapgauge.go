package bench

import "runtime/metrics"

// A heapGauge reads the heap through runtime/metrics, which unlike ReadMemStats does not stop the world.
type heapGauge []metrics.Sample

// A heapReading has the bytes in use now, garbage included, and totals since the program began.
type heapReading struct {
	inUse                               uint64
	allocated, allocations, collections uint64
}

func newHeapGauge() heapGauge {
	return heapGauge{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/gc/heap/allocs:bytes"},
		{Name: "/gc/heap/allocs:objects"},
		{Name: "/gc/cycles/total:gc-cycles"},
	}
}

func (g heapGauge) read() heapReading {
	metrics.Read(g)
	return heapReading{
		inUse:       g[0].Value.Uint64(),
		allocated:   g[1].Value.Uint64(),
		allocations: g[2].Value.Uint64(),
		collections: g[3].Value.Uint64(),
	}
}
