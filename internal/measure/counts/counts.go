// Package counts says why a solver takes the time that it does: it counts
// instructions, branches and misses in a worker, by the CPU's counters or in a simulator.
package counts

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure/child"
	"github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/workload"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/sync/errgroup"
)

// Events are what is counted. With "/cell" they are units in result files.
var Events = [...]string{"instructions", "branches", "branch-misses", "L1-misses", "LL-misses"}

// Counts has a number for each of Events. One that is not known is NaN.
type Counts [len(Events)]float64

// A Source is where counts come from.
type Source string

// The sources. Auto is only asked for, and None only found.
const (
	Auto      Source = "auto"
	Hardware  Source = "hardware"
	Simulated Source = "simulated"
	None      Source = "none"
)

// Find returns the source to use. With None, the error says what to install.
func Find(wanted Source) (Source, error) {
	noCounters, noSimulator := probeHardware(), probeSimulator()
	switch {
	case wanted != Simulated && noCounters == nil:
		return Hardware, nil
	case wanted != Hardware && noSimulator == nil:
		return Simulated, nil
	case wanted == Hardware:
		return None, noCounters
	case wanted == Simulated:
		return None, noSimulator
	}
	return None, fmt.Errorf("%w, and %w", noCounters, noSimulator)
}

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

// Measure returns a result for each of a program's solvers, and calls progress after each.
func Measure(ctx context.Context, program *worker.Program, w *workload.Workload, source Source, scratch string, progress func()) (*results.File, error) {
	file := &results.File{NoiseFloor: -1}
	var jobs []Job
	for _, solver := range program.Solvers(w.Problem) {
		job := Job{program, w, solver, scratch}
		cost, err := job.Cost(ctx)
		if err != nil {
			return nil, err
		}
		jobs, file.Results = append(jobs, job), append(file.Results, cost)
	}
	if source == None {
		return file, nil
	}
	// Simulations cannot disturb each other. Real counts can, through the caches.
	counting, ctx := errgroup.WithContext(ctx)
	counting.SetLimit(1)
	if source == Simulated {
		counting.SetLimit(runtime.GOMAXPROCS(0))
		quick, err := withoutLines(program, scratch)
		if err != nil {
			return nil, err
		}
		for i := range jobs {
			jobs[i].Program = quick
		}
	}
	for i, job := range jobs {
		counting.Go(func() error {
			defer progress()
			return job.count(ctx, source, file.Results[i])
		})
	}
	return file, counting.Wait()
}

// count adds the counts for each cell to a result that Cost gave.
func (j Job) count(ctx context.Context, source Source, result *benchfmt.Result) (err error) {
	var counts Counts
	if source == Hardware {
		counts, err = j.countInHardware(ctx, hardwareEvents, opsIn(100*time.Millisecond, result))
	} else {
		var lines Lines
		lines, err = j.Simulate(ctx, result)
		counts = lines.total()
	}
	for i, count := range counts {
		perCell := count / float64(j.Workload.Cells)
		if i > 1 && perCell < 1e-4 { // a miss in so many cells is as likely to be the harness's as the solver's
			perCell = 0
		}
		results.Add(result, perCell, Events[i]+"/cell")
	}
	return err
}

// ToKeep returns what of some results is worth saving: the counts, or with no source the
// allocations. Simulated counts are declared exact, so one sample a side can be compared.
func ToKeep(all []*benchfmt.Result, source Source) *results.File {
	file, units := &results.File{NoiseFloor: -1}, []string{results.Bytes, results.Allocs}
	if source != None {
		units = nil
		for _, event := range Events {
			units = append(units, event+"/cell")
		}
	}
	for _, unit := range units {
		if source == Simulated {
			file.Declare(unit, "assume", "exact")
			file.Declare(unit, "better", "lower")
		}
	}
	for _, result := range all {
		kept := result.Clone()
		kept.Values = slices.DeleteFunc(kept.Values, func(v benchfmt.Value) bool { return !slices.Contains(units, v.Unit) })
		file.Results = append(file.Results, kept)
	}
	return file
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
	once, err := process.Do(runner.Request{Weigh: true, Peak: true, Count: grids})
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
	seconds, _ := cost.Value(results.Time)
	return 1 + int(total.Seconds()/max(seconds, 1e-9))
}

// warmingGrids is how many grids bring a solver's buffers to their size: the
// first four hold every kind of case, and a file's largest may come later.
func warmingGrids(grids []grid.Grid) int {
	largest := slices.MaxFunc(grids, func(a, b grid.Grid) int { return len(a.Cells()) - len(b.Cells()) })
	return min(max(4, slices.Index(grids, largest)+1), len(grids))
}
