// Package child starts programs that can be stopped with all their children.
//
// The programs are other people's: test binaries, solvers, and solutions to be judged. Any of them may hang,
// start children that outlive it, or ask a question at the terminal. With os/exec alone, each of those would
// hang bfslab, or leave something running after Ctrl-C.
//
// So a [Command] gets a process group and a session of its own, and the whole group is ended with it. Its output is
// read to the end, but a child that has escaped cannot hold it open for long. The files for each system
// also find what a process has used: CPU time, peak memory and page faults.
package child

import (
	"context"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"
)

// A Cmd is a program that leaves nothing running. It makes the pipes itself, since
// exec.Cmd cannot tell output that a stray child holds open from output that a busy
// machine is slow to read. Call Run, or else Start, Wait and Finish.
type Cmd struct {
	*exec.Cmd
	Started  time.Time
	ctx      context.Context
	readEnds []*os.File
	copies   sync.WaitGroup
}

// Interactive is Command for a program that may ask for a password. If we have a terminal, the program
// shares it. Ctrl-C then reaches the program's children from there, and not through us.
func Interactive(ctx context.Context, name string, args ...string) *Cmd {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return Command(ctx, name, args...)
	}
	terminal.Close()
	return &Cmd{Cmd: exec.CommandContext(ctx, name, args...), ctx: ctx}
}

// Command is like exec.CommandContext. The program has no terminal, so one that asks a question there fails at once.
func Command(ctx context.Context, name string, args ...string) *Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	isolate(cmd)
	return &Cmd{Cmd: cmd, ctx: ctx}
}

// Run returns once the program has ended and all its output is read.
func (c *Cmd) Run() error {
	err := c.Start()
	if err != nil {
		return err
	}
	defer c.Finish()
	return c.Wait()
}

// Start starts the program. Stdout and Stderr share a pipe if they are the same writer.
func (c *Cmd) Start() error {
	err := c.startWithPipes()
	if err != nil {
		c.copies.Wait() // no Finish follows, and the caller may look at its writers
	}
	return err
}

func (c *Cmd) startWithPipes() error {
	writeEnds := map[io.Writer]*os.File{}
	for _, stream := range []*io.Writer{&c.Stdout, &c.Stderr} {
		writer := *stream
		if _, isFile := writer.(*os.File); isFile || writer == nil {
			continue
		}
		if writeEnds[writer] == nil {
			readEnd, writeEnd, err := os.Pipe()
			if err != nil {
				return err
			}
			defer writeEnd.Close()
			writeEnds[writer] = writeEnd
			c.readEnds = append(c.readEnds, readEnd)
			c.copies.Go(func() {
				defer readEnd.Close()
				io.Copy(writer, readEnd)
			})
		}
		*stream = writeEnds[writer]
	}
	c.Started = time.Now()
	return c.Cmd.Start()
}

// Finish follows Wait. It ends the program's children and reads the rest of its output.
func (c *Cmd) Finish() {
	// Only a child beyond our reach holds the output open for this long.
	const (
		drainTime          = 5 * time.Second
		drainTimeIfStopped = 200 * time.Millisecond
	)
	giveUp := func() {
		for _, readEnd := range c.readEnds {
			readEnd.Close()
		}
	}
	killChildren(c.Process)
	defer time.AfterFunc(drainTime, giveUp).Stop()
	stop := context.AfterFunc(c.ctx, func() { time.AfterFunc(drainTimeIfStopped, giveUp) })
	defer stop()
	c.copies.Wait()
}

// A ToolError is what another program wrote as it failed.
type ToolError struct{ Output string }

func (e *ToolError) Error() string {
	const maxLines = 20
	lines := strings.Split(strings.TrimSpace(e.Output), "\n")
	return "\n  " + strings.Join(lines[:min(len(lines), maxLines)], "\n  ")
}

var failure = regexp.MustCompile(`--- FAIL|panic: |fatal error: |runtime: goroutine stack`)

// CutAtFailure splits a Go program's output where it starts to report a crash or a failed benchmark, if it does.
func CutAtFailure(output string) (before, report string) {
	if at := failure.FindStringIndex(output); at != nil {
		return output[:at[0]], output[at[0]:]
	}
	return output, ""
}
