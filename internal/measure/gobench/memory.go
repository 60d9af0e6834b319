package gobench

import (
	"cmp"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"strconv"
	"testing"

	"github.com/bfslab/bfslab/impls"
)

// Left to itself, -memprofile mostly shows package testing as it compiles the
// -bench pattern, and misses small buffers. So Main records only while a solver runs.
var (
	profileRate int            // 0 unless Main has taken -memprofile over
	profiled    []impls.Solver // kept, so that their buffers show as in use
)

// takeOverMemoryProfile returns the function that writes the profile, if one was asked for.
func takeOverMemoryProfile() (write func() error) {
	path := flagValue("memprofile")
	if path == "" {
		return func() error { return nil }
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(flagValue("outputdir"), path)
	}
	given, _ := strconv.Atoi(flagValue("memprofilerate"))
	profileRate, runtime.MemProfileRate = cmp.Or(given, 512), 0
	flag.Set("test.memprofile", "")
	flag.Set("test.memprofilerate", "0")
	return func() error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		runtime.GC()                         // allocations enter the profile only when a cycle ends
		runtime.MemProfileRate = profileRate // by which its samples are scaled
		return errors.Join(pprof.Lookup("allocs").WriteTo(file, 0), file.Close())
	}
}

// RecordAllocations has the rest of b recorded in the memory profile.
func RecordAllocations(b *testing.B) {
	if profileRate > 0 {
		b.Cleanup(func() { runtime.MemProfileRate = 0 })
		runtime.MemProfileRate = profileRate
	}
}
