// Package profiles takes a solver's profiles, and reads them back as call trees.
//
// [Take] profiles one solver in a worker of its own (take.go). Memory profiles add up over a process,
// so a second solver there would inherit the first's. The grids come ready made, so the generator is
// in no profile. The result is an ordinary pprof file.
//
// [Parse] reads such a file into a tree of frames for the flame graph, and a list of functions for
// the table (tree.go). [Profile.GarbageCosts] divides a CPU profile by what garbage costs (garbage.go).
package profiles

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/google/pprof/profile"
)

// A Mode is a kind of profile.
type Mode string

// The modes.
const (
	CPU    Mode = "cpu"
	Memory Mode = "mem"
	Trace  Mode = "trace"
	Counts Mode = "counts"
)

// File returns the name under which a profile is saved.
func (m Mode) File() string {
	if m == Trace {
		return "trace.out"
	}
	return string(m) + ".pprof"
}

// Take profiles a new solver in a new worker, from its first, cold solve on, and
// returns the profile's file. The mode is not Counts, which package counts takes.
func Take(ctx context.Context, mode Mode, job *client.Job) ([]byte, error) {
	wanted := worker.Profile{Mode: string(mode), Path: filepath.Join(job.Scratch, mode.File())}
	switch {
	case mode == CPU:
		wanted.For = 2 * time.Second // at 100 samples a second
	case mode == Trace:
		wanted.For = 200 * time.Millisecond
	case job.Workload.Cells > 1<<20:
		wanted.Rate = 4096 // list allocates twice a cell, and this still sees each of a large grid's buffers
	default:
		wanted.Rate = 1
	}
	process, err := job.Start(ctx, job.Workload)
	if err != nil {
		return nil, err
	}
	defer process.Close()
	_, err = process.Do(worker.Request{Solver: job.Solver, Count: len(job.Workload.Grids), Profile: wanted})
	if err != nil {
		return nil, err
	}
	file, err := os.ReadFile(wanted.Path)
	if err != nil || mode != Memory {
		return file, err
	}
	return solversAllocations(file)
}

// solversAllocations drops from a memory profile what the rest of the process allocated.
func solversAllocations(file []byte) ([]byte, error) {
	p, err := profile.ParseData(file)
	if err != nil {
		return nil, err
	}
	p.Sample = slices.DeleteFunc(p.Sample, isHarness)
	var kept bytes.Buffer
	err = p.Compact().Write(&kept)
	return kept.Bytes(), err
}

// isHarness reports whether a stack is outside the solving, in the main goroutine or one of the
// runtime's. Any other goroutine is the solver's, and so is a stack too deep to show its start.
func isHarness(sample *profile.Sample) bool {
	outermost := "runtime.unknown"
	for _, location := range sample.Location {
		for _, line := range location.Line {
			outermost = line.Function.Name
			if worker.SolveFunction.MatchString(outermost) {
				return false
			}
		}
	}
	return strings.HasPrefix(outermost, "runtime.")
}
