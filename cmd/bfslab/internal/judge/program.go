package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/bfslab/bfslab/internal/measure/child"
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
	// drainTime bounds the wait for output that a child outside our reach holds open.
	drainTime = 500 * time.Millisecond
)

var errFlood, errCPU, errWall = errors.New("too much output"), errors.New("too much CPU time"), errors.New("too much time")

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
	cmd.Stdin = input

	stdout, err := capture(mostStdout, func() { stop(errFlood) })
	if err != nil {
		return o, err
	}
	defer stdout.close()
	stderr, err := capture(keptStderr, func() {})
	if err != nil {
		return o, err
	}
	defer stderr.close()
	cmd.Stdout, cmd.Stderr = stdout.inlet, stderr.inlet

	began := time.Now()
	if err := cmd.Start(); err != nil {
		return o, cmp.Or(ctx.Err(), fmt.Errorf("cannot start the program: %w", err))
	}
	go allowed.enforce(running, stop, cmd.Process.Pid)
	cmd.Wait() // how it ended is in ProcessState
	o.elapsed, o.exit = time.Since(began), cmd.ProcessState
	if min(o.elapsed, o.exit.UserTime()+o.exit.SystemTime()) > allowed.cpu {
		stop(errCPU)
	}
	child.KillChildren(cmd.Process)
	o.stdout, o.stderr = stdout.finish(), stderr.finish()
	o.stopped = context.Cause(running)
	return o, ctx.Err()
}

// enforce stops a running program that breaks l. One that uses several cores is
// given the whole of its CPU time by the clock too.
func (l limits) enforce(running context.Context, stop context.CancelCauseFunc, pid int) {
	for began, wait := time.Now(), l.cpu; ; wait = max(l.cpu/20, 10*time.Millisecond) {
		select {
		case <-running.Done():
			return
		case <-time.After(wait):
		}
		if child.GroupCPUTime(pid) > l.cpu {
			stop(errCPU)
		} else if time.Since(began) > l.wall {
			stop(errWall)
		}
	}
}

// A pipe collects the start of what a program writes, and discards the rest.
// It is our own so that waiting for the program does not wait for its children.
type pipe struct {
	inlet, outlet *os.File
	drained       chan struct{}
	lock          sync.Mutex
	kept          []byte
}

func capture(limit int, overflow func()) (*pipe, error) {
	outlet, inlet, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &pipe{inlet: inlet, outlet: outlet, drained: make(chan struct{})}
	go func() {
		defer close(p.drained)
		chunk := make([]byte, 64<<10)
		for {
			n, err := outlet.Read(chunk)
			p.lock.Lock()
			room := limit - len(p.kept)
			p.kept = append(p.kept, chunk[:min(n, room)]...)
			p.lock.Unlock()
			if n > room {
				overflow()
			}
			if err != nil {
				return
			}
		}
	}()
	return p, nil
}

func (p *pipe) finish() []byte {
	p.inlet.Close()
	select {
	case <-p.drained:
	case <-time.After(drainTime):
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.kept
}

func (p *pipe) close() {
	p.inlet.Close()
	p.outlet.Close()
}
