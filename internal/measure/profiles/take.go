// Package profiles takes a solver's profiles, and reads them back as call trees.
package profiles

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/measure/paired"
	"github.com/bfslab/bfslab/internal/measure/seat"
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
// returns the profile's file. Nothing else may be running in the seat's process.
func Take(mode Mode, w *measure.Workload, seated paired.Seat, solver string) ([]byte, error) {
	// A CPU profile has 100 samples a second. Recording every allocation is exact,
	// but list makes two a cell, and one in 4 kB still sees each of a large grid's buffers.
	wanted := seat.Profile{Mode: string(mode), For: 2 * time.Second, Rate: 1}
	if mode == Trace {
		wanted.For = 200 * time.Millisecond
	} else if w.Cells > 1<<20 {
		wanted.Rate = 4096
	}
	reply, err := seated.Do(seat.Order{Solver: solver, Count: len(w.Grids), Cold: w.Cold, Profile: wanted})
	if err != nil {
		return nil, err
	} else if err := w.Check(solver, 0, reply.Answers); err != nil || mode != Memory {
		return reply.Profiles[0], err
	}
	return solversAllocations(reply.Profiles[0], reply.Profiles[1])
}

// solversAllocations returns what a solver added between two memory profiles.
func solversAllocations(before, after []byte) ([]byte, error) {
	var both []*profile.Profile
	for _, file := range [][]byte{after, before} {
		p, err := profile.ParseData(file)
		if err != nil {
			return nil, err
		}
		p.Sample = slices.DeleteFunc(p.Sample, func(s *profile.Sample) bool { return !slices.ContainsFunc(stackOf(s), seat.IsSolving) })
		both = append(both, p)
	}
	both[1].Scale(-1)
	difference, err := profile.Merge(both)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = difference.Write(&file)
	return file.Bytes(), err
}
