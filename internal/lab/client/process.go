package client

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/abtest/child"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

// Timeout is how long a worker may be silent, beside the time for its solving.
var Timeout = 10 * time.Second

const (
	timeoutPerCell = 5 * time.Microsecond // over fifty times what list needs
	timeoutPerOp   = 10                   // times what a solver took when it was validated
)

var errSilent, errClosed = errors.New("silent"), errors.New("closed")

// A Process is a running worker.
type Process struct {
	program   *Program
	workload  *workload.Workload
	solvers   map[int]string // by slot
	ctx       context.Context
	stop      context.CancelCauseFunc
	cmd       *child.Cmd
	wait      func() error
	input     io.Closer
	requests  *gob.Encoder
	responses *gob.Decoder
	stderr    tail
}

func (p *Program) start(ctx context.Context) (process *Process, handshake worker.Handshake, err error) {
	process = &Process{program: p, solvers: map[int]string{}}
	process.ctx, process.stop = context.WithCancelCause(ctx)
	process.cmd = child.Command(process.ctx, p.Command[0], p.Command[1:]...)
	process.cmd.Env, process.cmd.Stderr = append(process.cmd.Environ(), p.Env...), &process.stderr
	input, inputErr := process.cmd.StdinPipe()
	output, outputErr := process.cmd.StdoutPipe()
	if err := cmp.Or(inputErr, outputErr); err != nil {
		return nil, handshake, err
	}
	if err := process.cmd.Start(); err != nil {
		return nil, handshake, cmp.Or(ctx.Err(), fmt.Errorf("%s does not start: %w", p.Name, err))
	}
	process.wait = sync.OnceValue(func() error {
		defer process.cmd.Finish()
		return process.cmd.Wait()
	})
	context.AfterFunc(process.ctx, func() { process.wait() })
	reader := bufio.NewReader(output)
	process.input, process.requests, process.responses = input, gob.NewEncoder(input), gob.NewDecoder(reader)
	err = process.exchange("its start-up", "does a package's init read standard input, or never end?", 0, func() (err error) {
		for line := ""; line != worker.Greeting && err == nil; {
			line, err = reader.ReadString('\n')
		}
		if err != nil {
			return err
		}
		return process.responses.Decode(&handshake)
	})
	return process, handshake, err
}

func (p *Program) startOn(ctx context.Context, w *workload.Workload) (*Process, error) {
	process, _, err := p.start(ctx)
	if err != nil {
		return nil, err
	}
	process.workload = w
	_, err = process.Do(worker.Request{Grids: GridsOf(w)})
	return process, err
}

// GridsOf returns a copy of w's grids for a runner.
func GridsOf(w *workload.Workload) (grids []worker.Grid) {
	for i, g := range w.Grids {
		want := worker.EncodeAnswer(w.Want[i].Minutes, w.Want[i].OK)
		grids = append(grids, worker.Grid{Problem: w.Problem, Rows: g.Rows(), Cols: g.Cols(), Cells: slices.Clone(g.Cells()), Want: want})
	}
	return grids
}

// ID returns the process's number.
func (p *Process) ID() int { return p.cmd.Process.Pid }

// Do carries out a request in the worker. A wrong answer is a *workload.WrongAnswer.
func (p *Process) Do(request worker.Request) (response worker.Response, err error) {
	request.Cold = p.workload.Cold
	if request.Solver != "" {
		p.solvers[request.Slot] = request.Solver
	}
	solver := p.solvers[request.Slot]
	name := p.workload.BenchmarkName(solver)
	ops := 3 + request.Count/len(p.workload.Grids) // FindRetained and FindPeak take one each
	eachOp := time.Duration(p.workload.Cells)*timeoutPerCell + timeoutPerOp*p.program.opTimes[name]
	solving := request.Profile.For + time.Duration(ops)*eachOp
	err = p.exchange(name, "the solver is stuck, or too slow for grids of this size", solving, func() error {
		if err := p.requests.Encode(request); err != nil {
			return err
		}
		return p.responses.Decode(&response)
	})
	if err == nil && response.WrongAnswer != nil {
		err = fmt.Errorf("%s: %w", p.program.Name, wrongAnswer(p.workload, solver, response.WrongAnswer))
	}
	return response, err
}

func wrongAnswer(w *workload.Workload, solver string, m *worker.WrongAnswer) error {
	if m == nil {
		return nil
	}
	return &workload.WrongAnswer{Workload: w, Solver: solver, Index: m.Index, Got: DecodeAnswer(w.Problem, m.Got)}
}

// DecodeAnswer undoes worker.EncodeAnswer.
func DecodeAnswer(problem grid.Problem, code int32) answer.Answer {
	return answer.Answer{Problem: problem, OK: code != 0, Minutes: int(code >> 1)}
}

// exchange talks to the worker, and explains a crash or a silence meanwhile.
func (p *Process) exchange(place, ifSilent string, solving time.Duration, talk func() error) error {
	limit := p.limit(solving)
	defer time.AfterFunc(limit, func() { p.stop(errSilent) }).Stop()
	err := talk()
	if err == nil {
		return nil
	}
	exit := cmp.Or(p.Close(), errors.New("exit status 0"))
	switch cause := context.Cause(p.ctx); cause {
	case errSilent:
		return fmt.Errorf("%s gave no answer within %v in %s: %s", p.program.Name, limit.Round(time.Second), place, ifSilent)
	case errClosed:
		return fmt.Errorf("%s crashed in %s (%v): %w", p.program.Name, place, exit, &child.ToolError{Output: p.stderr.crashOutput()})
	default:
		return cause
	}
}

func (p *Process) limit(solving time.Duration) time.Duration {
	return (Timeout + solving) * time.Duration(max(p.program.TimeoutFactor, 1))
}

// Close lets the worker end by itself, and returns how it did.
func (p *Process) Close() error {
	defer p.stop(errClosed)
	defer time.AfterFunc(p.limit(0), func() { p.stop(errSilent) }).Stop()
	p.input.Close()
	return p.wait()
}

// tail keeps the end of what a worker writes, however much a solver prints.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const kept = 64 << 10
	t.text = append(t.text, p...)
	if len(t.text) > 2*kept {
		t.text = append(t.text[:0], t.text[len(t.text)-kept:]...)
	}
	return len(p), nil
}

// crashOutput starts at the runtime's report of a crash, if there is one.
func (t *tail) crashOutput() string {
	before, report := child.CutAtFailure(string(t.text))
	return cmp.Or(report, before[max(len(before)-1000, 0):])
}
