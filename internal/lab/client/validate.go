package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// validate tries on w each solver that may have been edited, and has not been tried on it yet.
func (p *Program) validate(ctx context.Context, w *workload.Workload) error {
	for _, solver := range p.Solvers(w.Problem) {
		isValidated := p.opTimes[w.BenchmarkName(solver)] > 0
		if !p.NeedsValidation || isValidated {
			continue
		}
		process, err := p.startOn(ctx, w)
		if err != nil {
			return err
		}
		opTime, err := validateIn(process.Do, w, solver)
		process.Close()
		if err != nil {
			return err
		}
		p.opTimes[w.BenchmarkName(solver)] = max(opTime, 1)
	}
	return nil
}

// Validate tries a solver on w in this process. It returns any reason why the solver's times would mean nothing.
func Validate(solver worker.Solver, w *workload.Workload) error {
	inProcess := worker.New(solver)
	do := func(request worker.Request) (worker.Response, error) {
		response, err := inProcess.Do(request)
		if err == nil && response.WrongAnswer != nil {
			err = wrongAnswer(w, solver.Name, response.WrongAnswer)
		}
		return response, err
	}
	_, err := validateIn(do, w, solver.Name)
	return err
}

// validateIn uses a worker that serves for nothing else. It returns the time of one op.
func validateIn(do DoFunc, w *workload.Workload, solver string) (opTime time.Duration, err error) {
	if _, err := do(worker.Request{Grids: GridsOf(w), Solver: solver}); err != nil {
		return 0, err
	}
	// One grid at a time, so that a slow solver is not taken for one that is stuck.
	for i := range w.Grids {
		response, err := do(worker.Request{First: i, Count: 1, DetectWrites: true})
		switch {
		case response.WroteToGrid:
			return 0, fmt.Errorf("%s: the solver wrote to the grid of case %d, which is solved many times; it must mark a copy of g.Cells()",
				w.BenchmarkName(solver), i+1)
		case err != nil:
			return 0, err
		}
		opTime += response.Time
	}
	return opTime, refuseCachedAnswers(do, w, solver)
}

// refuseCachedAnswers refuses a solver that remembers answers. Such a solver is far quicker on
// grids that it has just seen than on new grids, such as mirror images of w's.
func refuseCachedAnswers(do DoFunc, w *workload.Workload, solver string) error {
	const (
		enoughCells = 200_000 // more than a branch predictor learns
		suspicious  = 10      // times quicker, which warm caches do not explain
		minTime     = 50 * time.Microsecond
	)
	grids := GridsOf(w)
	count := 0
	for cells := 0; count < len(grids) && cells < enoughCells; count++ {
		cells += len(grids[count].Cells)
	}
	// A pause of the machine could explain it once, and not three times.
	for _, mirror := range []func(worker.Grid){mirrorRows, rotate180, mirrorRows} {
		for _, g := range grids[:count] {
			mirror(g)
		}
		unseen, err := do(worker.Request{Grids: grids[:count], Count: count})
		if _, wrong := errors.AsType[*workload.WrongAnswer](err); wrong {
			return nil // on a grid that is not w's, which is for impltest to find
		}
		if err != nil {
			return err
		}
		seen, err := do(worker.Request{Count: count})
		if err != nil {
			return err
		}
		// Each reading may be wrong by a tick of the clock.
		leastUnseen := unseen.Time - unseen.Tick
		mostSeen := seen.Time + seen.Tick
		if leastUnseen < max(suspicious*mostSeen, minTime) {
			return nil
		}
	}
	return fmt.Errorf("%s: the solver is over %d times as fast on grids that it has seen before, so it remembers answers; "+
		"it may keep only buffers between calls", w.BenchmarkName(solver), suspicious)
}

func mirrorRows(g worker.Grid) {
	for row := range slices.Chunk(g.Cells, g.Cols) {
		slices.Reverse(row)
	}
}

func rotate180(g worker.Grid) { slices.Reverse(g.Cells) }
