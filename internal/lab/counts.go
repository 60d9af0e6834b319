package lab

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/abtest/child"
	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"golang.org/x/perf/benchfmt"
)

// Subjects measures each job's RuntimeStats, and returns the jobs ready to be counted.
func (j Jobs) Subjects(ctx context.Context) (all []counts.Sides, err error) {
	for _, pair := range j.matched() {
		var sides counts.Sides
		sides.Old, err = measuredSubject(ctx, pair.Old)
		if err != nil {
			return nil, err
		}
		sides.New, err = measuredSubject(ctx, pair.New)
		if err != nil {
			return nil, err
		}
		all = append(all, sides)
	}
	return all, nil
}

// measuredSubject returns nil for a side that has no job.
func measuredSubject(ctx context.Context, job *client.Job) (*counts.Subject, error) {
	if job == nil {
		return nil, nil
	}
	cost, err := RuntimeStats(ctx, job)
	if err != nil {
		return nil, err
	}
	return subjectOf(*job, cost), nil
}

func subjectOf(job client.Job, cost *benchfmt.Result) *counts.Subject {
	// Start-up varies by 100,000 instructions, so the ops must come to tens of millions.
	seconds := benchfile.Value(cost, benchfile.Time)
	return &counts.Subject{
		Result:      cost,
		Folder:      job.Workload.Folder(job.Solver),
		Run:         func(ctx context.Context, ops int, simulator []string) error { return runOps(ctx, job, ops, simulator) },
		Ops:         counts.Span{To: counts.OpsIn(10*time.Millisecond, seconds)},
		HardwareOps: counts.Span{To: counts.OpsIn(100*time.Millisecond, seconds)},
		Cells:       job.Workload.Cells,
		Scratch:     job.Scratch,
	}
}

// runOps warms a solver up in a new worker, and runs some ops.
func runOps(ctx context.Context, job client.Job, ops int, simulator []string) error {
	w := job.Workload
	warming := len(w.Grids)
	if simulator != nil {
		job.Command = slices.Concat(simulator, job.Command)
		job.Env = append(counts.SimulatorEnv(job.Env), "GOMAXPROCS=1")
		job.TimeoutFactor = counts.SimulatorSlowdown
		warming = warmingGrids(w.Grids)
	}
	process, err := job.Start(ctx, w)
	if err != nil {
		return err
	}
	defer process.Close()
	if _, err := process.Do(worker.Request{Solver: job.Solver, Count: warming}); err != nil {
		return err
	}
	if _, err := process.Do(worker.Request{Count: ops * len(w.Grids)}); err != nil {
		return err
	}
	// The simulator writes its counts as the worker ends.
	err = process.Close()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// warmingGrids is how many grids bring a solver's buffers to their size: the
// first four hold every kind of case, and a file's largest may come later.
func warmingGrids(grids []grid.Grid) int {
	largest := slices.MaxFunc(grids, func(a, b grid.Grid) int { return len(a.Cells()) - len(b.Cells()) })
	return min(max(4, slices.Index(grids, largest)+1), len(grids))
}

// RuntimeStats runs a solver at full speed, for long enough to see several collections.
// It returns what the runtime and the system know of one op, with no counters.
func RuntimeStats(ctx context.Context, job *client.Job) (*benchfmt.Result, error) {
	grids := len(job.Workload.Grids)
	process, err := job.Start(ctx, job.Workload)
	if err != nil {
		return nil, err
	}
	defer process.Close()
	if _, err := process.Do(worker.Request{Solver: job.Solver, Count: grids}); err != nil {
		return nil, err
	}
	memory, err := process.Do(worker.Request{FindRetained: true, FindPeak: true})
	if err != nil {
		return nil, err
	}
	probe, solves, err := client.Probe(process.Do, 0, grids)
	if err != nil {
		return nil, err
	}
	opTime := max(probe.Time/time.Duration(solves/grids), time.Microsecond)
	runTime := max(100*time.Millisecond, worker.MinTime(probe.Tick))
	ops := counts.OpsIn(runTime, opTime.Seconds())

	faultsBefore := child.PageFaults(process.ID())
	run, err := process.Do(worker.Request{Count: ops * grids})
	if err != nil {
		return nil, err
	}
	faults := child.PageFaults(process.ID()) - faultsBefore
	collecting := run.CollectorCPU - probe.CollectorCPU
	solving := run.UserCPU - probe.UserCPU

	result := newResult(job.Workload, job.Solver, ops, run, float64(memory.Retained))
	result.Iters = 1 // what is saved of it is for one op
	benchfile.Add(result, float64(memory.Peak), benchfile.Peak)
	benchfile.Add(result, float64(run.Collections)/float64(ops), benchfile.Collections)
	benchfile.Add(result, collecting/max(collecting+solving, 1e-9), benchfile.CollectorShare)
	benchfile.Add(result, math.Round(faults/float64(ops)), benchfile.PageFaults)
	return result, nil
}
