package seat

import (
	"bytes"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"time"
)

// A Profile says what to record while an order's grids are solved.
type Profile struct {
	Mode string // "cpu", "trace" or "mem"
	// For is how long to repeat the solving, and Rate the runtime's MemProfileRate.
	For  time.Duration
	Rate int
}

// record returns the profile of solve. A process's memory profile only ever adds
// up, so for that it returns one from before and one from after.
func (p Profile) record(solve func()) (files [][]byte, err error) {
	var file bytes.Buffer
	start, stop := pprof.StartCPUProfile, pprof.StopCPUProfile
	switch p.Mode {
	case "trace":
		start, stop = trace.Start, trace.Stop
	case "mem":
		defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
		runtime.MemProfileRate = p.Rate
		before := allocations()
		solve()
		return [][]byte{before, allocations()}, nil
	}
	runtime.GC()
	if err := start(&file); err != nil {
		return nil, err
	}
	for began, first := time.Now(), true; first || time.Since(began) < p.For; first = false {
		solve()
	}
	stop()
	return [][]byte{file.Bytes()}, nil
}

func allocations() []byte {
	runtime.GC() // allocations enter the profile only when a cycle ends
	var file bytes.Buffer
	pprof.Lookup("allocs").WriteTo(&file, 0) // a buffer takes anything
	return file.Bytes()
}
