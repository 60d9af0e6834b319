package runner

import (
	"os"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"time"
)

// A Profile says what to record while an order's grids are solved.
type Profile struct {
	Mode string // "cpu", "trace" or "mem"
	Path string // in a folder that exists; its name is cpu.pprof, trace.out or mem.pprof
	// For is how long to repeat the solving, and Rate the runtime's MemProfileRate.
	For  time.Duration
	Rate int
}

// A Profiler starts a profile, which stop writes.
type Profiler func(Profile) (stop func(), err error)

func (p Profile) record(start Profiler, solve func()) error {
	runtime.GC()
	stop, err := start(p)
	if err != nil {
		return err
	}
	defer stop()
	began := time.Now()
	solve()
	for time.Since(began) < p.For {
		solve()
	}
	if p.Mode == "mem" {
		runtime.GC() // allocations enter the profile only when a cycle ends
	}
	return nil
}

// RuntimeProfiler is the Profiler of a worker in someone else's module, whose
// go.sum must need nothing new.
func RuntimeProfiler(p Profile) (stop func(), err error) {
	file, err := os.Create(p.Path)
	if err != nil {
		return nil, err
	}
	switch p.Mode {
	case "cpu":
		stop, err = pprof.StopCPUProfile, pprof.StartCPUProfile(file)
	case "trace":
		stop, err = trace.Stop, trace.Start(file)
	default:
		runtime.MemProfileRate = p.Rate
		stop = func() { pprof.Lookup("allocs").WriteTo(file, 0) } // whoever reads it finds any error
	}
	finish := stop
	return func() { finish(); file.Close() }, err
}
