package worker

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure/child"
	seat "github.com/bfslab/bfslab/internal/measure/runner"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// A Program is a worker that can be started.
type Program struct {
	Name         string // for messages
	Command, Env []string
	// Slowness is how many times longer than usual it may take, if not 0.
	Slowness int

	passes *passTimes
}

// Patience is how long a worker may be silent, beside patiencePerCell for each
// cell that it has to solve. That is over fifty times what list needs.
var Patience = 10 * time.Second

const (
	patiencePerCell = 5 * time.Microsecond
	patiencePerPass = 10 // times what a user's solver took when it was vetted
)

// A Process is a running worker, and a paired.Seat.
type Process struct {
	Solvers map[grid.Problem][]string

	program  Program
	ctx      context.Context
	stop     context.CancelCauseFunc
	cmd      *exec.Cmd
	input    io.Closer
	orders   *gob.Encoder
	replies  *gob.Decoder
	stderr   tail
	wait     func() error
	workload *measure.Workload
	solver   string
}

const startUp = "its start-up"

var errSilent = errors.New("silent")

// Start runs the worker until Close, or until ctx ends.
func (p Program) Start(ctx context.Context) (*Process, error) {
	w := &Process{program: p, solver: startUp}
	w.ctx, w.stop = context.WithCancelCause(ctx)
	w.cmd = child.Command(w.ctx, p.Command[0], p.Command[1:]...)
	w.cmd.Env, w.cmd.Stderr = append(w.cmd.Environ(), p.Env...), &w.stderr
	input, noInput := w.cmd.StdinPipe()
	output, noOutput := w.cmd.StdoutPipe()
	if err := cmp.Or(noInput, noOutput); err != nil {
		return nil, err
	} else if err := w.cmd.Start(); err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s does not start: %w", p.Name, err))
	}
	w.wait = sync.OnceValue(w.cmd.Wait)
	context.AfterFunc(w.ctx, func() { w.wait() })
	reader := bufio.NewReader(output)
	w.input, w.orders, w.replies = input, gob.NewEncoder(input), gob.NewDecoder(reader)
	return w, w.within(0, func() (err error) {
		for line := ""; line != seat.Greeting && err == nil; {
			line, err = reader.ReadString('\n')
		}
		return cmp.Or(err, w.replies.Decode(&w.Solvers))
	})
}

// ID returns the process's number.
func (w *Process) ID() int { return w.cmd.Process.Pid }

// Load hands the worker a workload's grids.
func (w *Process) Load(workload *measure.Workload) error {
	w.workload = workload
	_, err := w.Do(seat.Order{Grids: workload.ForSeat()})
	return err
}

// Do carries out an order in the worker.
func (w *Process) Do(order seat.Order) (reply seat.Reply, err error) {
	if order.Solver != "" {
		w.solver = w.workload.Name(order.Solver)
	}
	passes := 2 + order.Count/len(w.workload.Grids)
	if order.Peak {
		passes++
	}
	eachPass := time.Duration(w.workload.Cells)*patiencePerCell + patiencePerPass*w.program.passes.get(w.solver)
	err = w.within(order.Profile.For+time.Duration(passes)*eachPass, func() error {
		if err := w.orders.Encode(order); err != nil {
			return err
		}
		return w.replies.Decode(&reply)
	})
	return reply, err
}

// within runs one exchange, and explains a worker that crashes or hangs in it.
func (w *Process) within(extra time.Duration, exchange func() error) error {
	limit := (Patience + extra) * time.Duration(max(w.program.Slowness, 1))
	defer time.AfterFunc(limit, func() { w.stop(errSilent) }).Stop()
	if exchange() == nil {
		return nil
	}
	exit := w.Close()
	if cause := context.Cause(w.ctx); cause == errSilent {
		why := "the solver is stuck, or too slow for grids of this size"
		if w.solver == startUp {
			why = "does a package's init read standard input, or never end?"
		}
		return fmt.Errorf("%s gave no answer within %v in %s: %s", w.program.Name, limit.Round(time.Second), w.solver, why)
	} else if cause != errClosed {
		return cause
	}
	return fmt.Errorf("%s crashed in %s (%v): %w", w.program.Name, w.solver, cmp.Or(exit, errors.New("exit status 0")), &Complaint{w.stderr.lastWords()})
}

var errClosed = errors.New("closed")

// Close lets the worker end by itself, and returns how it did.
func (w *Process) Close() error {
	defer w.stop(errClosed)
	defer time.AfterFunc(Patience*time.Duration(max(w.program.Slowness, 1)), func() { w.stop(errSilent) }).Stop()
	w.input.Close()
	return w.wait()
}
