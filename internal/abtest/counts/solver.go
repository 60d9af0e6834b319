package counts

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/abtest/child"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"golang.org/x/perf/benchfmt"
)

// The units of what the runtime and the system know of one op, beside those of package results.
const (
	Collections    = "collections/op"
	CollectorShare = "collector-share" // of the CPU time
	PageFaults     = "page-faults/op"
)

// SolverSubjects measures each job's RuntimeStats, and returns the jobs ready to be counted. A side of a pair may be nil.
func SolverSubjects(ctx context.Context, pairs []benchfile.Pair[*client.Job]) (all []Sides, err error) {
	subjects := map[*client.Job]*Subject{}
	for _, pair := range pairs {
		for _, job := range present(pair) {
			cost, err := RuntimeStats(ctx, job)
			if err != nil {
				return nil, err
			}
			subjects[job] = solverSubject(*job, cost)
		}
		all = append(all, Sides{Old: subjects[pair.Old], New: subjects[pair.New]})
	}
	return all, nil
}

func solverSubject(job client.Job, cost *benchfmt.Result) *Subject {
	w := job.Workload
	s := &Subject{Result: cost, Folder: w.Folder(job.Solver), cells: w.Cells, scratch: job.Scratch}
	// Start-up varies by 100,000 instructions, so the ops must come to tens of millions.
	seconds := benchfile.Value(cost, benchfile.Time)
	s.Ops.To, s.hardwareOps.To = opsIn(10*time.Millisecond, seconds), opsIn(100*time.Millisecond, seconds)
	s.run = func(ctx context.Context, ops int, valgrind []string) error {
		program, warming := job.Program, len(w.Grids)
		if valgrind != nil {
			program.Command, program.Env = slices.Concat(valgrind, program.Command), append(simulatorEnv(program.Env), "GOMAXPROCS=1")
			program.TimeoutFactor, warming = simulatorSlowdown, warmingGrids(w.Grids)
		}
		process, err := program.Start(ctx, w)
		if err != nil {
			return err
		}
		_, err = process.Do(worker.Request{Solver: job.Solver, Count: warming})
		if err == nil {
			_, err = process.Do(worker.Request{Count: ops * len(w.Grids)})
		}
		exit := process.Close()
		return cmp.Or(err, ctx.Err(), exit)
	}
	return s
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
	_, err = process.Do(worker.Request{Solver: job.Solver, Count: grids})
	if err != nil {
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
	ops := opsIn(max(100*time.Millisecond, worker.MinTime(probe.Tick)), opTime.Seconds())
	faults := child.PageFaults(process.ID())
	many, err := process.Do(worker.Request{Count: ops * grids})
	faults = child.PageFaults(process.ID()) - faults
	collecting, solving := many.CollectorCPU-probe.CollectorCPU, many.UserCPU-probe.UserCPU

	result := sampling.NewResult(job.Workload, job.Solver, ops, many, float64(memory.Retained))
	result.Iters = 1 // what is saved of it is for one op
	benchfile.Add(result, float64(memory.Peak), benchfile.Peak)
	benchfile.Add(result, float64(many.Collections)/float64(ops), Collections)
	benchfile.Add(result, collecting/max(collecting+solving, 1e-9), CollectorShare)
	benchfile.Add(result, math.Round(faults/float64(ops)), PageFaults)
	return result, err
}

// opsIn returns how many ops take some time, at so many seconds each.
func opsIn(total time.Duration, seconds float64) int {
	return 1 + int(total.Seconds()/max(seconds, 1e-9))
}

// warmingGrids is how many grids bring a solver's buffers to their size: the
// first four hold every kind of case, and a file's largest may come later.
func warmingGrids(grids []grid.Grid) int {
	largest := slices.MaxFunc(grids, func(a, b grid.Grid) int { return len(a.Cells()) - len(b.Cells()) })
	return min(max(4, slices.Index(grids, largest)+1), len(grids))
}
