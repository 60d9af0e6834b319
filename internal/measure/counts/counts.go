// Package counts says why a solver takes the time that it does: it counts
// instructions, branches and misses in a worker, by the CPU's counters or in a simulator.
package counts

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure/child"
	seat "github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/measure/worker"
	measure "github.com/bfslab/bfslab/internal/workload"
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

// A Job is one solver on one workload.
type Job struct {
	Program  worker.Program
	Workload *measure.Workload
	Solver   string
	Scratch  string // a folder for the simulator's files
}

// A Cost is what the runtime and the system know of one op, with no counters.
type Cost struct {
	Allocs, Bytes, Collections float64
	Peak, Retained             float64 // bytes of heap, for a new solver
	CollectorShare             float64 // of the CPU time
	PageFaults                 float64 // negative if not known

	op time.Duration
}

// start returns a worker whose solver has been through the first grids.
func (j Job) start(ctx context.Context, program worker.Program, grids int) (*worker.Process, error) {
	process, err := program.Start(ctx)
	if err != nil {
		return nil, err
	} else if err := process.Load(j.Workload); err != nil {
		return nil, err
	}
	_, err = j.do(process, seat.Order{Solver: j.Solver, Count: grids})
	if err != nil {
		process.Close()
	}
	return process, err
}

func (j Job) do(process *worker.Process, order seat.Order) (seat.Reply, error) {
	order.Cold = j.Workload.Cold
	reply, err := process.Do(order)
	if err != nil {
		return reply, err
	}
	return reply, j.Workload.Check(j.Solver, 0, reply.Answers)
}

// Cost runs the solver at full speed, for long enough to see several collections.
func (j Job) Cost(ctx context.Context) (Cost, error) {
	grids := len(j.Workload.Grids)
	process, err := j.start(ctx, j.Program, grids)
	if err != nil {
		return Cost{}, err
	}
	defer process.Close()
	once, err := j.do(process, seat.Order{Weigh: true, Peak: true, Count: grids})
	if err != nil {
		return Cost{}, err
	}
	ops := opsIn(100*time.Millisecond, once.Time)
	faults := child.PageFaults(process.ID())
	reply, err := j.do(process, seat.Order{Count: ops * grids})
	each := func(total uint64) float64 { return float64(total) / float64(ops) }
	cost := Cost{
		Allocs: math.Floor(each(reply.Allocs)), Bytes: math.Floor(each(reply.Bytes)), Collections: each(uint64(reply.Collections)),
		Peak: float64(once.Peak), Retained: float64(once.Retained), PageFaults: -1, op: once.Time,
	}
	if reply.Collections > 0 {
		collecting, solving := reply.CollectorCPU-once.CollectorCPU, reply.OwnCPU-once.OwnCPU
		cost.CollectorShare = collecting / max(collecting+solving, 1e-9)
	}
	if faults >= 0 {
		cost.PageFaults = each(uint64(child.PageFaults(process.ID()) - faults))
	}
	return cost, err
}

func opsIn(total, op time.Duration) int { return 1 + int(total/max(op, 10*time.Microsecond)) }

// PerCell counts the solving alone, and divides by the grids' area.
func (j Job) PerCell(ctx context.Context, source Source, cost Cost) (total Counts, err error) {
	switch source {
	case Hardware:
		total, err = j.countInHardware(ctx, hardwareEvents, opsIn(100*time.Millisecond, cost.op))
	case Simulated:
		var lines Lines
		lines, err = j.Simulate(ctx, cost)
		total = lines.total()
	default:
		return total, errors.New("there is nothing to count with")
	}
	for i := range total {
		total[i] /= float64(j.Workload.Cells)
	}
	return total, err
}

// warmingGrids is how many grids bring a solver's buffers to their size: the
// first four hold every kind of case, and a file's largest may come later.
func warmingGrids(grids []grid.Grid) int {
	largest := slices.MaxFunc(grids, func(a, b grid.Grid) int { return len(a.Cells()) - len(b.Cells()) })
	return min(max(4, slices.Index(grids, largest)+1), len(grids))
}
