// Package profiles takes a solver's profiles, and reads them back as call trees.
package profiles

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/bfslab/bfslab/internal/workload"
	"github.com/pkg/profile"
)

// A Mode is a kind of profile.
type Mode string

// The modes.
const (
	CPU    Mode = "cpu"
	Memory Mode = "mem"
	Trace  Mode = "trace"
)

// File returns the name that pkg/profile gives to a profile.
func (m Mode) File() string {
	if m == Trace {
		return "trace.out"
	}
	return string(m) + ".pprof"
}

// Folder returns the name of the folder for a solver's profiles on a workload.
func Folder(spec workload.Spec, impl string) string {
	return fmt.Sprintf("%s-%s-%d-%s", spec.Problem, spec.Family, spec.Size, impl)
}

// Take profiles a new solver on a workload, from its first, cold solve on, and
// returns the file's path. Memory profiles add up over a process, so each needs
// a process of its own, in which runtime.MemProfileRate has so far been 0.
func Take(ctx context.Context, mode Mode, spec workload.Spec, c workload.Contestant, out string) (string, error) {
	folder := filepath.Join(out, Folder(spec, c.Name))
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	defer os.Remove(folder) // if it stays empty
	// pkg/profile ends the program if it cannot write, so make sure that it can.
	draft, err := os.MkdirTemp(folder, ".draft")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	w, err := spec.Load()
	if err != nil {
		return "", err
	}
	runtime.GC()

	kind, duration := settings(mode, w.Cells)
	running := profile.Start(kind, profile.ProfilePath(draft), profile.NoShutdownHook, profile.Quiet)
	solver := c.New()
	for began, cold := time.Now(), true; ctx.Err() == nil && (cold || time.Since(began) < duration); cold = false {
		w.Solve(solver)
	}
	if mode == Memory {
		runtime.GC() // allocations enter the profile only when a cycle ends
	}
	running.Stop()
	runtime.KeepAlive(solver)

	if err := cmp.Or(ctx.Err(), w.Verify(c.Name)); err != nil {
		return "", err
	}
	if mode != Trace {
		if err := tidy(filepath.Join(draft, mode.File()), mode); err != nil {
			return "", err
		}
	}
	path := filepath.Join(folder, mode.File())
	return path, os.Rename(filepath.Join(draft, mode.File()), path)
}

// settings returns what to record, and for how long after the first op.
func settings(mode Mode, cells int) (kind func(*profile.Profile), duration time.Duration) {
	switch mode {
	case CPU:
		return profile.CPUProfile, 2 * time.Second // at 100 samples a second
	case Trace:
		return profile.TraceProfile, 200 * time.Millisecond
	}
	// Recording every allocation is exact, but list makes two a cell. Sampling
	// every 4 kB still sees each of a large grid's buffers.
	rate := 1
	if cells > 1<<20 {
		rate = 4096
	}
	return func(p *profile.Profile) {
		profile.MemProfileRate(rate)(p)
		profile.MemProfileAllocs(p)
	}, 0
}
