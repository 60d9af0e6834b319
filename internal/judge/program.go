package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/child"
)

// A Program is a command line. It is run directly, with no shell.
type Program []string

// limits bound one run. A busy machine stretches the time by the clock and not
// the CPU time, so the former is only for a program that sleeps or waits.
type limits struct{ cpu, wall time.Duration }

func generous(cpu time.Duration) limits { return limits{cpu, 10 * min(cpu, 1000*time.Hour)} }

// An outcome is how one run of a program went.
type outcome struct {
	stdout, stderr []byte
	stopped        error // errFlood, errCPU or errWall, if it broke a limit
	exit           *os.ProcessState
	elapsed        time.Duration
}

const (
	mostStdout = 16 << 20 // many times the longest right answer
	keptStderr = 2 << 10
)

var (
	errFlood = errors.New("too much output")
	errCPU   = errors.New("too much CPU time")
	errWall  = errors.New("too much time")
)

// run gives the program a file as its standard input, as judges do, so that
// nothing blocks if it never reads. When it ends, so do its children. The error
// is for a program that cannot be started, or for ctx.
func (p Program) run(ctx context.Context, text []byte, allowed limits) (o outcome, err error) {
	input, err := os.CreateTemp("", "bfslab-judge-*.txt")
	if err != nil {
		return o, err
	}
	defer os.Remove(input.Name())
	defer input.Close()
	if _, err := input.WriteAt(text, 0); err != nil {
		return o, err
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cmd := child.Command(running, p[0], p[1:]...)
	stdout := &head{limit: mostStdout, overflow: func() { stop(errFlood) }}
	stderr := &head{limit: keptStderr, overflow: func() {}}
	cmd.Stdin = input
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	if err := cmd.Start(); err != nil {
		if ctx.Err() != nil {
			return o, ctx.Err()
		}
		return o, fmt.Errorf("cannot start the program: %w", err)
	}
	alive, ended := context.WithCancel(running)
	go allowed.enforce(alive, stop, cmd.Process.Pid)
	cmd.Wait() // how it ended is in ProcessState
	o.elapsed = time.Since(cmd.Started)
	o.exit = cmd.ProcessState
	ended()
	cmd.Finish()
	o.stdout = stdout.kept
	o.stderr = stderr.kept
	o.stopped = context.Cause(running)
	// Only now does every system tell the CPU time. A program that has used it up was not waiting.
	usedUpCPU := min(o.elapsed, o.exit.UserTime()+o.exit.SystemTime()) > allowed.cpu
	if usedUpCPU && o.stopped != errFlood {
		o.stopped = errCPU
	}
	return o, ctx.Err()
}

var cpuTimeSoFar = child.GroupCPUTime // a test replaces it

// enforce stops a running program that breaks l. A program that uses several cores is
// given the whole of its CPU time by the clock too.
func (l limits) enforce(running context.Context, stop context.CancelCauseFunc, pid int) {
	began := time.Now()
	for wait := l.cpu; ; wait = max(l.cpu/20, 10*time.Millisecond) {
		select {
		case <-running.Done():
			return
		case <-time.After(wait):
		}
		if cpuTimeSoFar(pid) > l.cpu {
			stop(errCPU)
		} else if time.Since(began) > l.wall {
			stop(errWall)
		}
	}
}

// A head keeps the start of what a program writes, and discards the rest.
type head struct {
	kept     []byte
	limit    int
	overflow func()
}

func (h *head) Write(p []byte) (int, error) {
	room := h.limit - len(h.kept)
	h.kept = append(h.kept, p[:min(len(p), room)]...)
	if len(p) > room {
		h.overflow()
	}
	return len(p), nil
}
