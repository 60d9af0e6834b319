package main

import (
	"context"
	"os"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/build"
)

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
