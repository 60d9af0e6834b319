// Package versus times one build of the solvers against another.
//
// Where the linker happens to put a loop changes its speed by several percent,
// and no repeating removes that. So each side is linked in many random layouts,
// and a layout, not a round, is the sample.
package versus

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	paired "github.com/bfslab/bfslab/internal/measure/timing"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// sampleTime is the least that one side runs in one layout.
const sampleTime = 50 * time.Millisecond

// A Side is one of the two builds.
type Side interface {
	fmt.Stringer
	// Link returns the side in a layout. It may be called for several at once.
	Link(ctx context.Context, layout int) (paired.Venue, error)
}

// A Plan says what to compare.
type Plan struct {
	Old, New  Side
	Specs     []measure.Spec
	Threshold float64 // a fraction
	Seed      uint64  // of the layouts
	// Progress, if set, is told how many layouts are done, of how many so far.
	Progress func(done, planned int)
}

// An Outcome is the rows that both sides have, and the names that only one has.
type Outcome struct {
	Rows             []*Row
	OnlyOld, OnlyNew []string
}

// Samples returns the old side's, for 0, or the new side's, layout by layout.
func (o *Outcome) Samples(side int) (all []paired.Sample) {
	for layout := range looks[len(looks)-1] {
		for _, row := range o.Rows {
			if layout < len(row.Old) {
				all = append(all, [2]paired.Sample{row.Old[layout], row.New[layout]}[side])
			}
		}
	}
	return all
}

type run struct {
	Plan
	Outcome
	workloads []*measure.Workload
	random    *rand.Rand
}

// Run samples every row up to the first look, and the unclear ones further.
func (p Plan) Run(ctx context.Context) (*Outcome, error) {
	r := &run{Plan: p, random: rand.New(rand.NewPCG(p.Seed, 0))}
	done := 0
	for _, planned := range looks {
		// Links and timings never overlap, and each would slow the other.
		for batch := 1; done < planned; batch = runtime.GOMAXPROCS(0) {
			if p.Progress != nil {
				p.Progress(done, planned)
			}
			pairs, err := r.link(ctx, min(batch, planned-done))
			if err == nil && done == 0 {
				err = r.listRows(ctx, pairs[0])
			}
			for i := 0; i < len(pairs) && err == nil; i, done = i+1, done+1 {
				err = r.sample(ctx, pairs[i])
			}
			if err != nil {
				return nil, err
			}
		}
		for _, row := range r.Rows {
			if !row.settled {
				row.judge(p.Threshold, len(r.Rows))
			}
		}
		if !slices.ContainsFunc(r.Rows, func(row *Row) bool { return !row.settled }) {
			break
		}
	}
	return &r.Outcome, nil
}

func (r *run) sides() [2]Side { return [2]Side{r.Old, r.New} }

// link gives both sides of a pair the same layout number. Where they hold the
// same functions those then lie in the same order, and much of the chance cancels.
func (r *run) link(ctx context.Context, n int) ([][2]paired.Venue, error) {
	pairs, errs := make([][2]paired.Venue, n), make([]error, 2*n)
	var linking sync.WaitGroup
	for i := range pairs {
		layout := 1 + r.random.IntN(1<<30)
		for j, side := range r.sides() {
			linking.Go(func() { pairs[i][j], errs[2*i+j] = side.Link(ctx, layout) })
		}
	}
	linking.Wait()
	return pairs, cmp.Or(errs...)
}

func (r *run) listRows(ctx context.Context, pair [2]paired.Venue) error {
	for i, spec := range r.Specs {
		old, new := pair[0].Solvers(spec.Problem), pair[1].Solvers(spec.Problem)
		for _, solver := range new {
			if slices.Contains(old, solver) {
				r.Rows = append(r.Rows, &Row{Name: spec.Name(solver), spec: i, solver: solver})
			}
		}
		r.OnlyOld, r.OnlyNew = appendMissing(r.OnlyOld, old, new), appendMissing(r.OnlyNew, new, old)
		w, err := spec.LoadUnless(ctx)
		if err != nil {
			return err
		}
		r.workloads = append(r.workloads, w)
	}
	if len(r.Rows) == 0 {
		return fmt.Errorf("no solver is on both sides: %s has %v, and %s has %v", r.Old, r.OnlyOld, r.New, r.OnlyNew)
	}
	return nil
}

func appendMissing(missing, these, others []string) []string {
	for _, name := range these {
		if !slices.Contains(others, name) && !slices.Contains(missing, name) {
			missing = append(missing, name)
		}
	}
	return missing
}

// sample adds one layout to each unsettled row.
func (r *run) sample(ctx context.Context, pair [2]paired.Venue) error {
	for _, row := range r.Rows {
		if row.settled {
			continue
		}
		samples, err := r.duel(ctx, pair, r.workloads[row.spec], row.solver)
		if err != nil {
			return err
		}
		row.Old, row.New = append(row.Old, samples[0]), append(row.New, samples[1])
	}
	return nil
}

// duel is one round of a solver on both sides, each in a new seat.
func (r *run) duel(ctx context.Context, pair [2]paired.Venue, w *measure.Workload, solver string) ([]paired.Sample, error) {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	var entrants []paired.Entrant
	for i, venue := range pair {
		seat, err := venue.Seat(ctx, w)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, paired.Entrant{Solver: solver, Seat: seat, Side: r.sides()[i].String()})
	}
	heat, err := paired.NewHeat(ctx, w, entrants, sampleTime, false, r.random)
	if err != nil {
		return nil, err
	}
	return heat.Round(ctx)
}
