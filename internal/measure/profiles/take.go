// Package profiles takes a solver's profiles, and reads them back as call trees.
package profiles

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/google/pprof/profile"
)

// A Mode is a kind of profile.
type Mode string

// The modes.
const (
	CPU    Mode = "cpu"
	Memory Mode = "mem"
	Trace  Mode = "trace"
)

// File returns the name under which a profile is saved.
func (m Mode) File() string {
	if m == Trace {
		return "trace.out"
	}
	return string(m) + ".pprof"
}

// Folder returns the name of the folder for a solver's profiles on a workload.
func Folder(spec measure.Spec, impl string) string {
	return fmt.Sprintf("%s-%s-%d-%s", spec.Problem, spec.Family, spec.Size, impl)
}

// Take profiles a new solver on a workload, from its first, cold solve on, and
// returns the profile's file. Nothing else may be running in the process.
func Take(mode Mode, w *measure.Workload, c measure.Contestant) (file []byte, err error) {
	var output bytes.Buffer
	solveFor := func(duration time.Duration) {
		solver := c.New()
		for began, cold := time.Now(), true; cold || time.Since(began) < duration; cold = false {
			w.Solve(solver)
		}
	}
	runtime.GC()
	switch mode {
	case CPU:
		if err = pprof.StartCPUProfile(&output); err == nil {
			solveFor(2 * time.Second) // at 100 samples a second
			pprof.StopCPUProfile()
		}
	case Trace:
		if err = trace.Start(&output); err == nil {
			solveFor(200 * time.Millisecond)
			trace.Stop()
		}
	default:
		err = takeMemory(&output, w, c.New())
	}
	return output.Bytes(), cmp.Or(err, w.Verify(c.Name))
}

// takeMemory records one pass. A process's memory profile only ever adds up, so
// this is the difference between one from before and one from after.
func takeMemory(output *bytes.Buffer, w *measure.Workload, solver answer.Solver) error {
	// Recording every allocation is exact, but list makes two a cell. Sampling
	// every 4 kB still sees each of a large grid's buffers.
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	if runtime.MemProfileRate = 1; w.Cells > 1<<20 {
		runtime.MemProfileRate = 4096
	}
	before, err := solversAllocations()
	if err != nil {
		return err
	}
	w.Solve(solver)
	after, err := solversAllocations()
	runtime.KeepAlive(solver)
	if err != nil {
		return err
	}
	before.Scale(-1)
	difference, err := profile.Merge([]*profile.Profile{after, before})
	if err != nil {
		return err
	}
	return difference.Write(output)
}

func solversAllocations() (*profile.Profile, error) {
	runtime.GC() // allocations enter the profile only when a cycle ends
	var file bytes.Buffer
	if err := pprof.Lookup("allocs").WriteTo(&file, 0); err != nil {
		return nil, err
	}
	all, err := profile.Parse(&file)
	if err == nil {
		all.Sample = slices.DeleteFunc(all.Sample, func(s *profile.Sample) bool { return !slices.Contains(stackOf(s), callsSolver) })
	}
	return all, err
}
