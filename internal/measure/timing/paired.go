// Package paired times solvers against each other. They take short turns on the
// same grids, so that a slow spell of the machine falls on all of them alike.
package timing

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	seat "github.com/bfslab/bfslab/internal/measure/runner"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// sampleTime is the least that one sample lasts. A slower op runs once.
const sampleTime = 40 * time.Millisecond

// A Plan says what to measure.
type Plan struct {
	Specs  []measure.Spec
	Rounds int
	Venue  Venue
	// Progress, if set, is called between rounds.
	Progress func(done, total int)
}

// A Venue has solvers, and seats for them.
type Venue interface {
	// Solvers returns those that solve a problem, at least one.
	Solvers(grid.Problem) []string
	// Seat returns a new seat with w's grids, which lasts until ctx ends.
	Seat(ctx context.Context, w *measure.Workload) (Seat, error)
}

// Here is the Venue for solvers in this process.
type Here struct {
	Contestants []measure.Contestant
	Now         func() time.Time
}

// Solvers returns all the contestants.
func (h Here) Solvers(grid.Problem) (names []string) {
	for _, c := range h.Contestants {
		names = append(names, c.Name)
	}
	return names
}

// Seat shares w's grids with the other seats.
func (h Here) Seat(_ context.Context, w *measure.Workload) (Seat, error) {
	s := &seat.Seat{Solvers: map[string]func() impls.Solver{}, Grids: w.Grids, Now: h.Now}
	for _, c := range h.Contestants {
		s.Solvers[c.Name] = c.New
	}
	return s, nil
}

// A Round is one sample of every solver on one workload.
type Round struct {
	Samples []Sample
	Control [2]Sample // of the same solver, in two seats
}

// Run returns the rounds that were finished. It ends early with ctx's error, or
// with a *measure.WrongAnswer. It does not wait for an interrupted solve, which
// may take many seconds, but leaves it to end in the background.
func (p Plan) Run(ctx context.Context) (rounds []Round, err error) {
	finished, done := make(chan Round), make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < len(p.Specs) && err == nil; i++ {
			err = p.runOn(ctx, i, finished)
		}
		done <- err
	}()
	for {
		select {
		case round := <-finished:
			rounds = append(rounds, round)
		case err := <-done:
			return rounds, err
		case <-ctx.Done():
			return rounds, ctx.Err()
		}
	}
}

// runOn runs all the rounds of one workload. Only that workload is in memory,
// as under go test: others would make each collection dearer, and rarer.
func (p Plan) runOn(ctx context.Context, index int, finished chan<- Round) error {
	spec := p.Specs[index]
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	w, err := spec.Load()
	if err != nil {
		return err
	}
	solvers := p.Venue.Solvers(spec.Problem)
	twin := slices.Index(solvers, "singlepass") // the yardstick, and of middling speed
	if twin < 0 {
		twin = len(solvers) - 1
	}
	var entrants []Entrant
	for _, solver := range append(slices.Clone(solvers), solvers[twin]) {
		seat, err := p.Venue.Seat(ctx, w)
		if err != nil {
			return err
		}
		entrants = append(entrants, Entrant{Solver: solver, Seat: seat})
	}
	runtime.GC() // of what making the grids left
	heat, err := NewHeat(ctx, w, entrants, sampleTime, true, rand.New(rand.NewPCG(1, 1)))
	for round := 0; err == nil; round++ {
		if p.Progress != nil {
			p.Progress(index*(p.Rounds+1)+round+1, len(p.Specs)*(p.Rounds+1))
		}
		if round == p.Rounds {
			break
		}
		var samples []Sample
		if samples, err = heat.Round(ctx); err == nil {
			select {
			case finished <- Round{samples[:len(solvers)], [2]Sample{samples[twin], samples[len(solvers)]}}:
			case <-ctx.Done():
			}
		}
	}
	return err
}
