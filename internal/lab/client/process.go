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

var (
	errSilent = errors.New("silent")
	errClosed = errors.New("closed")
)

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
	output    *bufio.Reader
	requests  *gob.Encoder
	responses *gob.Decoder
	stderr    tail
}

// start runs the worker, and waits for its handshake.
func (p *Program) start(ctx context.Context) (process *Process, handshake worker.Handshake, err error) {
	process = &Process{program: p, solvers: map[int]string{}}
	process.ctx, process.stop = context.WithCancelCause(ctx)
	if err := process.launch(); err != nil {
		return nil, handshake, err
	}
	readHandshake := func() error { return process.readHandshake(&handshake) }
	err = process.exchange("its start-up", "does a package's init read standard input, or never end?", 0, readHandshake)
	return process, handshake, err
}

// launch starts the program, and connects its pipes.
func (p *Process) launch() error {
	p.cmd = child.Command(p.ctx, p.program.Command[0], p.program.Command[1:]...)
	p.cmd.Env = append(p.cmd.Environ(), p.program.Env...)
	p.cmd.Stderr = &p.stderr
	input, err := p.cmd.StdinPipe()
	if err != nil {
		return err
	}
	output, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	err = p.cmd.Start()
	if err != nil && p.ctx.Err() != nil {
		return p.ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("%s does not start: %w", p.program.Name, err)
	}
	p.wait = sync.OnceValue(func() error {
		defer p.cmd.Finish()
		return p.cmd.Wait()
	})
	context.AfterFunc(p.ctx, func() { p.wait() })
	p.input = input
	p.output = bufio.NewReader(output)
	p.requests = gob.NewEncoder(input)
	p.responses = gob.NewDecoder(p.output)
	return nil
}

// readHandshake passes over whatever a package's init has printed.
func (p *Process) readHandshake(handshake *worker.Handshake) error {
	for {
		line, err := p.output.ReadString('\n')
		if err != nil {
			return err
		}
		if line == worker.Greeting {
			return p.responses.Decode(handshake)
		}
	}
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

// GridsOf returns a copy of w's grids for a worker.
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
	if err != nil {
		return response, err
	}
	if response.WrongAnswer != nil {
		return response, fmt.Errorf("%s: %w", p.program.Name, wrongAnswer(p.workload, solver, response.WrongAnswer))
	}
	return response, nil
}

func wrongAnswer(w *workload.Workload, solver string, m *worker.WrongAnswer) error {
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
