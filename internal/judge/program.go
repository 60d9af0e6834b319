package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"
)

// A Program is a command line. It is run directly, with no shell.
type Program []string

// An outcome is how one run of a program went.
type outcome struct {
	stdout, stderr    []byte
	timedOut, flooded bool
	exit              *os.ProcessState
	elapsed           time.Duration
}

const (
	mostStdout = 16 << 20 // many times the longest right answer
	keptStderr = 2 << 10
	// drainTime bounds the wait for output that a child outside our reach holds open.
	drainTime = 500 * time.Millisecond
)

var errFlood, errTimeout = errors.New("too much output"), errors.New("timed out")

// run gives the program a file as its standard input, as judges do, so that
// nothing blocks if it never reads. When it ends, so do its children. The error
// is for a program that cannot be started, or for ctx.
func (p Program) run(ctx context.Context, inputPath string, timeout time.Duration) (o outcome, err error) {
	input, err := os.Open(inputPath)
	if err != nil {
		return o, err
	}
	defer input.Close()
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cmd := exec.CommandContext(running, p[0], p[1:]...)
	cmd.Stdin = input
	isolate(cmd)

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
	alarm := time.AfterFunc(timeout, func() { stop(errTimeout) })
	cmd.Wait() // how it ended is in ProcessState
	alarm.Stop()
	o.elapsed, o.exit = time.Since(began), cmd.ProcessState
	killChildren(cmd.Process)
	o.stdout, o.stderr = stdout.finish(), stderr.finish()
	o.timedOut, o.flooded = context.Cause(running) == errTimeout, context.Cause(running) == errFlood
	return o, ctx.Err()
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
