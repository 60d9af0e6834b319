// Package judge tests a solution in any language through its standard input and
// output, and shrinks the first input on which it fails.
//
// The test goes in stages, cheapest first: known pitfalls, random small cases, files of several cases,
// and the largest that the format allows (cases.go). For each file the program is run within its limits (program.go),
// and its output is checked as the real judge would check it (check.go). The first failure is then shrunk:
// cases, rows, columns and symbols are taken away for as long as it still fails in the same way (shrink.go).
//
// # Rules
//
//   - Only what the real judge could send is sent, even while shrinking. A solution that would be accepted
//     there must not fail here for a grid that breaks the problem's limits.
//   - The files are fixed in advance, so the same program gets the same verdict.
//   - The limit is on CPU time, which a busy machine does not stretch. The clock only catches a program that waits.
//   - Several copies run at once. One that fails is run again alone, in case they got in each other's way.
//
// This is no sandbox: the program can do whatever its user can.
package judge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

// A Judge tests one program.
type Judge struct {
	Program Program
	Format  gridio.Format
	// The CPU time for one run, and for one on the largest cases.
	Timeout, LargeTimeout time.Duration
	// Passed, if set, is told of each stage that the program gets through. Its
	// error ends the test.
	Passed func(stage string, cases int) error

	alone   bool         // runs of the program get in each other's way
	prints  atomic.Bool  // some run has written to standard output
	startUp atomic.Int64 // the time of the latest run that passed on a small input
}

// A Fault is a way to fail.
type Fault string

// The faults.
const (
	WrongAnswer Fault = "wrong answer"
	Crash       Fault = "crash"
	TimeOut     Fault = "time-out"
	Flood       Fault = "too much output"
)

// A Failure is an input on which the program fails.
type Failure struct {
	Fault          Fault
	Reason         string
	Cases          []grid.Grid
	Index          int // of the case at fault, or the last where that is not known
	Input          []byte
	Stdout, Stderr []byte
	Minimal        bool   // shrinking ran to its end, and not out of time
	LikelyCause    string // may be empty
}

// Test returns the smallest failure that it can find, or nil. The error is for
// a program that cannot be started, or for ctx.
func (j *Judge) Test(ctx context.Context) (*Failure, error) {
	for _, stage := range stages(j.Format) {
		failure, cases, err := j.firstFailure(ctx, stage)
		if err != nil {
			return nil, err
		}
		if failure != nil {
			return j.explain(ctx, failure, stage)
		}
		if j.Passed == nil {
			continue
		}
		if err := j.Passed(stage.name, cases); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// explain returns a failure in a stage as a small one, with its likely cause.
func (j *Judge) explain(ctx context.Context, failure *Failure, s stage) (*Failure, error) {
	if s.large && failure.Fault != TimeOut {
		smaller, _, err := j.firstFailure(ctx, stepsUp(j.Format))
		if err != nil {
			return nil, err
		}
		failure = cmp.Or(smaller, failure)
	}
	failure, err := j.shrink(ctx, failure, j.limitsFor(s))
	if err != nil {
		return failure, err
	}
	return failure, j.findCause(ctx, failure)
}

func (j *Judge) limitsFor(s stage) limits {
	if s.large {
		return generous(j.LargeTimeout)
	}
	return generous(j.Timeout)
}

// firstFailure sends a stage's files, several at a time, and returns the failure
// that comes first in their order, or else the number of cases.
func (j *Judge) firstFailure(ctx context.Context, s stage) (failure *Failure, cases int, err error) {
	next, stop := iter.Pull(s.files)
	defer stop()
	for {
		batch := take(next, j.runsAtOnce(s))
		if len(batch) == 0 {
			return nil, cases, nil
		}
		for _, f := range batch {
			cases += len(f)
		}
		failure, err := j.tryAll(ctx, batch, j.limitsFor(s))
		if failure != nil || err != nil {
			return failure, cases, err
		}
	}
}

func (j *Judge) runsAtOnce(s stage) int {
	if j.alone || s.large {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}

// take returns the next files, up to so many.
func take(next func() (file, bool), most int) (files []file) {
	for range most {
		f, ok := next()
		if !ok {
			break
		}
		files = append(files, f)
	}
	return files
}

// tryAll runs the program on some files at once, and returns the first failure or error.
func (j *Judge) tryAll(ctx context.Context, batch []file, allowed limits) (*Failure, error) {
	failures := make([]*Failure, len(batch))
	errs := make([]error, len(batch))
	var running sync.WaitGroup
	for i, f := range batch {
		running.Go(func() { failures[i], errs[i] = j.try(ctx, f, allowed) })
	}
	running.Wait()
	for i, failure := range failures {
		if errs[i] != nil {
			return nil, errs[i]
		}
		if failure == nil {
			continue
		}
		// A program that writes a file may have collided with another copy of itself.
		mayHaveCollided := len(batch) > 1 && failure.Fault != TimeOut
		if !mayHaveCollided {
			return failure, nil
		}
		alone, err := j.try(ctx, batch[i], allowed)
		if alone != nil || err != nil {
			return alone, err
		}
		j.alone = true
	}
	return nil, nil
}

// findCause names a likely cause for a program that never prints, and for a crash
// that needs much floor: one that goes away when a grid of the same size is walled up.
func (j *Judge) findCause(ctx context.Context, f *Failure) error {
	if !j.prints.Load() && len(f.Stderr) == 0 {
		f.LikelyCause = "the program printed nothing at all. If it is in C or C++, look for a freopen that was left in: " +
			"it must use standard input and output."
		return nil
	}
	const muchFloor = 200 // cells; the tightest usual limit on recursion is Python's 1,000
	g := f.Cases[0]
	problem := j.Format.Problem()
	isOneCrash := f.Fault == Crash && len(f.Cases) == 1
	if !isOneCrash || bytes.Count(g.Cells(), []byte{grid.Floor}) < muchFloor {
		return nil
	}
	cells := bytes.ReplaceAll(g.Cells(), []byte{grid.Floor}, []byte{sample.Wall(problem)})
	walledUp := sample.Make(problem, g.Rows(), g.Cols(), cells)
	control, err := j.try(ctx, file{walledUp}, generous(j.LargeTimeout))
	if err != nil {
		return err
	}
	if control == nil || control.Fault != Crash {
		f.LikelyCause = "the same grid with its floor walled up causes no crash, so it takes a long route. " +
			"Look for deep recursion, which overflows the stack, or for a queue of fixed size."
	}
	return nil
}

func (j *Judge) input(f file) []byte {
	var input bytes.Buffer
	gridio.WriteAll(&input, j.Format, f...) // the cases suit the format, and a buffer takes anything
	return input.Bytes()
}

// try runs the program on one file, and returns nil if it passes.
func (j *Judge) try(ctx context.Context, f file, allowed limits) (*Failure, error) {
	input := j.input(f)
	o, err := j.Program.run(ctx, input, allowed)
	if err != nil {
		return nil, err
	}
	if len(o.stdout) > 0 {
		j.prints.Store(true)
	}
	failure := &Failure{Cases: f, Index: len(f) - 1, Input: input, Stdout: o.stdout, Stderr: o.stderr}
	switch {
	case o.stopped == errCPU:
		failure.Fault = TimeOut
		failure.Reason = fmt.Sprintf("the program had not ended after %v of CPU time; --timeout allows more",
			allowed.cpu)
	case o.stopped == errWall:
		failure.Fault = TimeOut
		failure.Reason = fmt.Sprintf("the program had not ended after %v by the clock; is it waiting for something?",
			allowed.wall)
	case o.stopped == errFlood:
		failure.Fault = Flood
		failure.Reason = fmt.Sprintf("the program was stopped after writing %d MB", mostStdout>>20)
	case !o.exit.Success():
		failure.Fault = Crash
		failure.Reason = "the program ended with " + o.exit.String()
	default:
		if len(input) < smallInput {
			j.startUp.Store(int64(o.elapsed))
		}
		failure.Fault = WrongAnswer
		failure.Index, failure.Reason = check(j.Format, f, o.stdout)
		if failure.Reason == "" {
			return nil, nil
		}
	}
	return failure, nil
}
