// Package judge tests a solution in any language through its standard input and
// output, and shrinks the first input on which it fails.
package judge

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
)

// A Judge tests one program.
type Judge struct {
	Program Program
	Format  gridio.Format
	// The time for one run, and for one on the largest cases.
	Timeout, LargeTimeout time.Duration
	// Passed, if set, is told of each stage that the program gets through.
	Passed func(stage string, cases int)

	inputPath string
	startUp   time.Duration // the quickest run so far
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
	Minimal        bool // shrinking ran to its end, and not out of time
}

// stageTime is how long a stage of random cases goes on. A quick program
// finishes all its files sooner.
const stageTime = 2 * time.Second

// Test returns the smallest failure that it can find, or nil. The error is for
// a program that cannot be started, or for ctx.
func (j *Judge) Test(ctx context.Context) (*Failure, error) {
	remove, err := j.makeInputFile()
	if err != nil {
		return nil, err
	}
	defer remove()
	for _, stage := range stages(j.Format) {
		began, cases, timeout := time.Now(), 0, j.Timeout
		if stage.large {
			timeout = j.LargeTimeout
		}
		for f := range stage.files {
			failure, err := j.try(ctx, f, timeout)
			if err != nil {
				return nil, err
			} else if failure != nil {
				return j.shrink(ctx, failure, timeout)
			}
			if cases += len(f); stage.endless && time.Since(began) > stageTime {
				break
			}
		}
		if j.Passed != nil {
			j.Passed(stage.name, cases)
		}
	}
	return nil, nil
}

func (j *Judge) makeInputFile() (remove func(), err error) {
	file, err := os.CreateTemp("", "bfslab-judge-*.txt")
	if err != nil {
		return nil, err
	}
	j.inputPath = file.Name()
	return func() { os.Remove(file.Name()) }, file.Close()
}

func (j *Judge) writeInput(f file) ([]byte, error) {
	var input bytes.Buffer
	if err := gridio.WriteAll(&input, j.Format, f...); err != nil {
		return nil, err
	}
	return input.Bytes(), os.WriteFile(j.inputPath, input.Bytes(), 0o600)
}

// try runs the program on one file, and returns nil if it passes.
func (j *Judge) try(ctx context.Context, f file, timeout time.Duration) (*Failure, error) {
	input, err := j.writeInput(f)
	if err != nil {
		return nil, err
	}
	o, err := j.Program.run(ctx, j.inputPath, timeout)
	if err != nil {
		return nil, err
	}
	failure := &Failure{Cases: f, Index: len(f) - 1, Input: input, Stdout: o.stdout, Stderr: o.stderr}
	switch {
	case o.timedOut:
		failure.Fault, failure.Reason = TimeOut, fmt.Sprintf("the program had not ended after %v; --timeout allows more", timeout)
	case o.flooded:
		failure.Fault, failure.Reason = Flood, fmt.Sprintf("the program was stopped after writing %d MB", mostStdout>>20)
	case !o.exit.Success():
		failure.Fault, failure.Reason = Crash, "the program ended with "+o.exit.String()
	default:
		if j.startUp == 0 || o.elapsed < j.startUp {
			j.startUp = o.elapsed
		}
		failure.Fault = WrongAnswer
		if failure.Index, failure.Reason = check(j.Format, f, o.stdout); failure.Reason == "" {
			return nil, nil
		}
	}
	return failure, nil
}
