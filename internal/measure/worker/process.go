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
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure/child"
	"github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/workload"
)

// Timeout is how long a worker may be silent, beside the time for its solving.
var Timeout = 10 * time.Second

const (
	timeoutPerCell = 5 * time.Microsecond // over fifty times what list needs
	timeoutPerPass = 10                   // times what a solver took when it was vetted
)

var errSilent, errClosed = errors.New("silent"), errors.New("closed")

// A Process is a running worker.
type Process struct {
	program   *Program
	workload  *workload.Workload
	solvers   map[int]string // by slot
	ctx       context.Context
	stop      context.CancelCauseFunc
	cmd       *exec.Cmd
	wait      func() error
	input     io.Closer
	requests  *gob.Encoder
	responses *gob.Decoder
	stderr    tail
}

func (p *Program) start(ctx context.Context) (w *Process, offer runner.Offer, err error) {
	w = &Process{program: p, solvers: map[int]string{}}
	w.ctx, w.stop = context.WithCancelCause(ctx)
	w.cmd = child.Command(w.ctx, p.Command[0], p.Command[1:]...)
	w.cmd.Env, w.cmd.Stderr = append(w.cmd.Environ(), p.Env...), &w.stderr
	input, noInput := w.cmd.StdinPipe()
	output, noOutput := w.cmd.StdoutPipe()
	if err := cmp.Or(noInput, noOutput); err != nil {
		return nil, offer, err
	}
	if err := w.cmd.Start(); err != nil {
		return nil, offer, cmp.Or(ctx.Err(), fmt.Errorf("%s does not start: %w", p.Name, err))
	}
	w.wait = sync.OnceValue(w.cmd.Wait)
	context.AfterFunc(w.ctx, func() { w.wait() })
	reader := bufio.NewReader(output)
	w.input, w.requests, w.responses = input, gob.NewEncoder(input), gob.NewDecoder(reader)
	err = w.exchange("its start-up", "does a package's init read standard input, or never end?", 0, func() (err error) {
		for line := ""; line != runner.Greeting && err == nil; {
			line, err = reader.ReadString('\n')
		}
		return cmp.Or(err, w.responses.Decode(&offer))
	})
	return w, offer, err
}

func (p *Program) startOn(ctx context.Context, w *workload.Workload) (*Process, error) {
	process, _, err := p.start(ctx)
	if err != nil {
		return nil, err
	}
	process.workload = w
	_, err = process.Do(runner.Request{Grids: GridsOf(w)})
	return process, err
}

// GridsOf returns a copy of w's grids for a runner.
func GridsOf(w *workload.Workload) (grids []runner.Grid) {
	for i, g := range w.Grids {
		want := runner.Code(w.Want[i].Minutes, w.Want[i].OK)
		grids = append(grids, runner.Grid{Problem: w.Problem, Rows: g.Rows(), Cols: g.Cols(), Cells: slices.Clone(g.Cells()), Want: want})
	}
	return grids
}

// ID returns the process's number.
func (w *Process) ID() int { return w.cmd.Process.Pid }

// Do carries out a request in the worker. A wrong answer is a *workload.WrongAnswer.
func (w *Process) Do(request runner.Request) (response runner.Response, err error) {
	request.Cold = w.workload.Cold
	if request.Solver != "" {
		w.solvers[request.Slot] = request.Solver
	}
	solver := w.solvers[request.Slot]
	name := w.workload.With(solver)
	passes := 3 + request.Count/len(w.workload.Grids) // weighing and the peak take one each
	eachPass := time.Duration(w.workload.Cells)*timeoutPerCell + timeoutPerPass*w.program.Vetted[name]
	solving := request.Profile.For + time.Duration(passes)*eachPass
	err = w.exchange(name, "the solver is stuck, or too slow for grids of this size", solving, func() error {
		if err := w.requests.Encode(request); err != nil {
			return err
		}
		return w.responses.Decode(&response)
	})
	if err == nil && response.Mistake != nil {
		err = fmt.Errorf("%s: %w", w.program.Name, wrongAnswer(w.workload, solver, response.Mistake))
	}
	return response, err
}

func wrongAnswer(w *workload.Workload, solver string, m *runner.Mistake) error {
	return &workload.WrongAnswer{Workload: w, Solver: solver, Index: m.Index, Got: AnswerOf(w.Problem, m.Got)}
}

// AnswerOf undoes runner.Code.
func AnswerOf(problem grid.Problem, code int32) answer.Answer {
	return answer.Answer{Problem: problem, OK: code != 0, Minutes: max(int(code)-1, 0)}
}

// exchange talks to the worker, and explains a crash or a silence meanwhile.
func (w *Process) exchange(place, ifSilent string, solving time.Duration, talk func() error) error {
	limit := w.limit(solving)
	defer time.AfterFunc(limit, func() { w.stop(errSilent) }).Stop()
	if talk() == nil {
		return nil
	}
	exit := cmp.Or(w.Close(), errors.New("exit status 0"))
	switch cause := context.Cause(w.ctx); cause {
	case errSilent:
		return fmt.Errorf("%s gave no answer within %v in %s: %s", w.program.Name, limit.Round(time.Second), place, ifSilent)
	case errClosed:
		return fmt.Errorf("%s crashed in %s (%v): %w", w.program.Name, place, exit, &child.ToolError{Output: w.stderr.crashOutput()})
	default:
		return cause
	}
}

func (w *Process) limit(solving time.Duration) time.Duration {
	return (Timeout + solving) * time.Duration(max(w.program.Slowness, 1))
}

// Close lets the worker end by itself, and returns how it did.
func (w *Process) Close() error {
	defer w.stop(errClosed)
	defer time.AfterFunc(w.limit(0), func() { w.stop(errSilent) }).Stop()
	w.input.Close()
	return w.wait()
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
	if at := regexp.MustCompile(`panic: |fatal error: |runtime: goroutine stack`).FindIndex(t.text); at != nil {
		return string(t.text[at[0]:])
	}
	return string(t.text[max(len(t.text)-1000, 0):])
}
