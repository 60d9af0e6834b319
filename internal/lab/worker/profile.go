package worker

import (
	"os"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"time"
)

// A Profile says what to record while a request's grids are solved.
type Profile struct {
	Mode string // "cpu", "trace" or "mem"
	Path string // in a folder that exists; its name is cpu.pprof, trace.out or mem.pprof
	// For is how long to repeat the solving, and Rate the runtime's MemProfileRate.
	For  time.Duration
	Rate int
}

// A Profiler starts a profile, which stop writes.
type Profiler func(mode, path string, rate int) (stop func(), err error)

func (p Profile) record(start Profiler, solve func()) error {
	runtime.GC()
	stop, err := start(p.Mode, p.Path, p.Rate)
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

// runtimeProfiler is the Profiler of a worker in someone else's module, whose
// go.sum must need nothing new.
func runtimeProfiler(mode, path string, rate int) (stop func(), err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	var write func()
	switch mode {
	case "cpu":
		write = pprof.StopCPUProfile
		err = pprof.StartCPUProfile(file)
	case "trace":
		write = trace.Stop
		err = trace.Start(file)
	default:
		runtime.MemProfileRate = rate
		write = func() { pprof.Lookup("allocs").WriteTo(file, 0) } // whoever reads it finds any error
	}
	stop = func() {
		write()
		file.Close()
	}
	return stop, err
}
