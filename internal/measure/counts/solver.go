package counts

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure/child"
	"github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/workload"
	"golang.org/x/perf/benchfmt"
)

// The units of what the runtime and the system know of one op, beside those of package results.
const (
	Collections    = "collections/op"
	CollectorShare = "collector-share" // of the CPU time
	PageFaults     = "page-faults/op"
)

// A Job is one solver on one workload.
type Job struct {
	Program  *worker.Program
	Workload *workload.Workload
	Solver   string
	Scratch  string // a folder for the simulator's files
}

// Subject measures the solver's Cost, and returns it ready to be counted.
func (j Job) Subject(ctx context.Context) (*Subject, error) {
	cost, err := j.Cost(ctx)
	if err != nil {
		return nil, err
	}
	return j.subject(cost), nil
}

func (j Job) subject(cost *benchfmt.Result) *Subject {
	s, grids := &Subject{Result: cost, cells: j.Workload.Cells}, len(j.Workload.Grids)
	s.simulate = func(ctx context.Context) (Lines, error) {
		// Start-up varies by 100,000 instructions, so the ops must come to tens of millions.
		allocates := results.Value(cost, results.Allocs) > 0
		lines, _, err := simulate(j.Scratch, 0, opsIn(10*time.Millisecond, cost), allocates, func(valgrind []string, ops int) error {
			program := *j.Program
			program.Command, program.Env = slices.Concat(valgrind, program.Command), simulatorEnv(program.Env)
			program.TimeoutFactor = slowness
			process, err := j.start(ctx, &program, warmingGrids(j.Workload.Grids))
			if err != nil {
				return err
			}
			_, err = process.Do(runner.Request{Count: ops * grids})
			exit := process.Close()
			return cmp.Or(err, ctx.Err(), exit)
		})
		return lines, err
	}
	s.countEvent = func(ctx context.Context, e event) (float64, error) {
		ops := opsIn(100*time.Millisecond, cost)
		count, err := e.count(func(reset func()) error {
			process, err := j.start(ctx, j.Program, grids)
			if err != nil {
				return err
			}
			defer process.Close()
			reset()
			_, err = process.Do(runner.Request{Count: ops * grids})
			return err
		})
		return count / float64(ops), err
	}
	return s
}

// start returns a worker whose solver has been through the first grids.
func (j Job) start(ctx context.Context, program *worker.Program, grids int) (*worker.Process, error) {
	process, err := program.Start(ctx, j.Workload)
	if err != nil {
		return nil, err
	}
	_, err = process.Do(runner.Request{Solver: j.Solver, Count: grids})
	if err != nil {
		process.Close()
	}
	return process, err
}

// Cost runs the solver at full speed, for long enough to see several collections.
// It returns what the runtime and the system know of one op, with no counters.
func (j Job) Cost(ctx context.Context) (*benchfmt.Result, error) {
	grids := len(j.Workload.Grids)
	process, err := j.start(ctx, j.Program, grids)
	if err != nil {
		return nil, err
	}
	defer process.Close()
	once, err := process.Do(runner.Request{FindRetained: true, Peak: true, Count: grids})
	if err != nil {
		return nil, err
	}
	ops := 1 + int(100*time.Millisecond/max(once.Time, time.Microsecond))
	faults := child.PageFaults(process.ID())
	many, err := process.Do(runner.Request{Count: ops * grids})
	faults = child.PageFaults(process.ID()) - faults
	collecting, solving := many.CollectorCPU-once.CollectorCPU, many.OwnCPU-once.OwnCPU

	result := results.NewResult(j.Workload.With(j.Solver), 1)
	results.Add(result, float64(many.Time)/float64(ops), "ns/op")
	results.Add(result, float64(many.Bytes/uint64(ops)), results.Bytes)
	results.Add(result, float64(many.Allocs/uint64(ops)), results.Allocs)
	results.Add(result, float64(once.Peak), results.Peak)
	results.Add(result, float64(once.Retained), results.Retained)
	results.Add(result, float64(many.Collections)/float64(ops), Collections)
	results.Add(result, collecting/max(collecting+solving, 1e-9), CollectorShare)
	results.Add(result, math.Round(faults/float64(ops)), PageFaults)
	return result, err
}

// opsIn returns how many ops of a solver, whose Cost is given, take some time.
func opsIn(total time.Duration, cost *benchfmt.Result) int {
	return 1 + int(total.Seconds()/max(results.Value(cost, results.Time), 1e-9))
}

// warmingGrids is how many grids bring a solver's buffers to their size: the
// first four hold every kind of case, and a file's largest may come later.
func warmingGrids(grids []grid.Grid) int {
	largest := slices.MaxFunc(grids, func(a, b grid.Grid) int { return len(a.Cells()) - len(b.Cells()) })
	return min(max(4, slices.Index(grids, largest)+1), len(grids))
}
