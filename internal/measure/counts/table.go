package counts

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	settings "github.com/bfslab/bfslab/internal/measure/setting"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/reference/spread"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// A Table is every solver's counts on one workload.
type Table struct {
	measure.Spec
	Grids, Cells int
	Work         spread.Work // summed over the grids, but for the widest frontier
	Rows         []Row
}

// A Row is one solver's.
type Row struct {
	Solver string
	Cost
	PerCell Counts
}

// Measure fills a table, and calls progress after each solver.
func Measure(ctx context.Context, venue worker.Venue, spec measure.Spec, source Source, scratch string, progress func()) (*Table, error) {
	w, err := spec.LoadUnless(ctx)
	if err != nil {
		return nil, err
	}
	if err := venue.Vet(ctx, w); err != nil {
		return nil, err
	}
	t := &Table{Spec: spec, Grids: len(w.Grids), Cells: w.Cells}
	for _, g := range w.Grids {
		if ctx.Err() == nil {
			t.Work = t.Work.Plus(spread.WorkOn(g))
		}
	}
	program := venue.Program
	if source == Simulated {
		program.Command = slices.Clone(program.Command)
		if program.Command[0], err = withoutLines(program.Command[0], scratch); err != nil {
			return nil, err
		}
	}
	var jobs []Job
	for _, solver := range venue.Solvers(spec.Problem) {
		job := Job{program, w, solver, scratch}
		cost, err := job.Cost(ctx)
		if err != nil {
			return nil, err
		}
		jobs, t.Rows = append(jobs, job), append(t.Rows, Row{Solver: solver, Cost: cost})
	}
	if source == None {
		return t, nil
	}

	// Simulations cannot disturb each other. Real counts can, through the caches.
	cores := make(chan struct{}, 1)
	if source == Simulated {
		cores = make(chan struct{}, runtime.GOMAXPROCS(0))
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var running sync.WaitGroup
	for i, job := range jobs {
		cores <- struct{}{}
		running.Go(func() {
			defer func() { <-cores }()
			var err error
			if t.Rows[i].PerCell, err = job.PerCell(ctx, source, t.Rows[i].Cost); err != nil {
				fail(err)
			}
			progress()
		})
	}
	running.Wait()
	return t, context.Cause(ctx)
}

// Format returns tables in the Go benchmark format. Simulated counts are declared
// exact, so that one sample a side is enough to compare them.
func Format(tables []*Table, source Source, setting settings.Setting) []byte {
	setting["counts"] = string(source)
	out := bytes.NewBufferString(setting.Header())
	for _, event := range Events {
		if source == Simulated {
			fmt.Fprintf(out, "Unit %s/cell assume=exact better=lower\n", event)
		}
	}
	for _, t := range tables {
		for _, row := range t.Rows {
			fmt.Fprintf(out, "Benchmark%s%s\t1", t.Name(row.Solver), setting.Suffix())
			if source == None {
				fmt.Fprintf(out, "\t%.0f B/op\t%.0f allocs/op", row.Bytes, row.Allocs)
			}
			for i, n := range row.PerCell {
				if source != None && !math.IsNaN(n) {
					fmt.Fprintf(out, "\t%.5g %s/cell", Rounded(n), Events[i])
				}
			}
			out.WriteByte('\n')
		}
	}
	out.WriteString("PASS\n")
	return out.Bytes()
}

// Rounded returns a count for each cell, or 0 for one in fewer than 10,000
// cells, which is as likely to be the harness's as the solver's.
func Rounded(perCell float64) float64 {
	if perCell < 1e-4 {
		return 0
	}
	return perCell
}
