// Package profiles takes a solver's profiles, and reads them back as call trees.
package profiles

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	seat "github.com/bfslab/bfslab/internal/measure/runner"
	paired "github.com/bfslab/bfslab/internal/measure/timing"
	measure "github.com/bfslab/bfslab/internal/workload"
	"github.com/google/pprof/profile"
)

// A Mode is a kind of profile.
type Mode string

// The modes. Package counts takes the last.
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

// Folder returns the name of the folder for a solver's profiles on a workload.
func Folder(spec measure.Spec, impl string) string {
	if spec.Cold {
		impl = "cold-" + impl
	}
	return fmt.Sprintf("%s-%s-%s-%s", spec.Problem, spec.Family, spec.Size, impl)
}

// Take profiles a new solver on a workload, from its first, cold solve on, and
// returns the profile's file. The seat's process must have solved nothing yet,
// and be running nothing else. It writes in the folder scratch.
func Take(mode Mode, w *measure.Workload, seated paired.Seat, solver, scratch string) ([]byte, error) {
	wanted := seat.Profile{Mode: string(mode), Path: filepath.Join(scratch, mode.File())}
	switch {
	case mode == CPU:
		wanted.For = 2 * time.Second // at 100 samples a second
	case mode == Trace:
		wanted.For = 200 * time.Millisecond
	case w.Cells > 1<<20:
		wanted.Rate = 4096 // list allocates twice a cell, and this still sees each of a large grid's buffers
	default:
		wanted.Rate = 1
	}
	reply, err := seated.Do(seat.Order{Solver: solver, Count: len(w.Grids), Cold: w.Cold, Profile: wanted})
	if err != nil {
		return nil, err
	}
	if err := w.Check(solver, 0, reply.Answers); err != nil {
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
	p.Sample = slices.DeleteFunc(p.Sample, func(s *profile.Sample) bool { return !slices.ContainsFunc(stackOf(s), seat.IsSolving) })
	var kept bytes.Buffer
	err = p.Compact().Write(&kept)
	return kept.Bytes(), err
}
