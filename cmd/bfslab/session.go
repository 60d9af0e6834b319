package main

import (
	"context"
	"os"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
)

// measureOptions say what bench, versus, count or profile measures.
type measureOptions struct {
	workloads workloadOptions
	// With --bench, the benchmarks of some packages take the place of the workloads.
	goTest   build.BenchCommand
	revision string                // of the old side
	env      oldnew.Pair[[]string] // each side's environment variables
	layout   int                   // of the first programs that are built
}

func (o measureOptions) hasGoBenchmarks() bool { return o.goTest.Pattern != "" }

// A session is what a measuring command has while it runs.
type session struct {
	sides    build.Sides
	progress *progress
}

// inSession does some work, and then removes all that was built. The work must return soon after the command is interrupted.
func (a *app) inSession(ctx context.Context, o measureOptions, work func(session) error) error {
	defer a.delayExit()()
	scratch, err := os.MkdirTemp("", "bfslab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	progress := a.startProgress(30 * time.Second)
	defer progress.stop()
	sides, err := build.NewSides(ctx, build.Options{Revision: o.revision, Env: o.env, Scratch: scratch, Stderr: a.stderr})
	if err != nil {
		return err
	}
	return work(session{sides, progress})
}
