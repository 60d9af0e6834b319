package sampling

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/client"
	"golang.org/x/perf/benchfmt"
)

// layoutSampleTime is the least that one side runs in one layout.
const layoutSampleTime = 50 * time.Millisecond

// A solverRound times one solver in two workers, and returns a result from each.
type solverRound func(ctx context.Context, workers benchfile.Pair[string]) (old, new *benchfmt.Result, err error)

// Solvers times each solver up to the first checkpoint, and the unsettled solvers further.
// With an error, the outcome is that of the samples so far.
func (v *Versus) Solvers(ctx context.Context, workers benchfile.Pair[Linker], jobs []benchfile.Pair[*client.Job]) (*gate.Outcome, error) {
	var rounds []solverRound
	for _, pair := range jobs {
		rounds = append(rounds, inTurns(pair))
	}
	return v.sampleSolvers(ctx, workers, rounds)
}

func (v *Versus) sampleSolvers(ctx context.Context, workers benchfile.Pair[Linker], rounds []solverRound) (outcome *gate.Outcome, err error) {
	samples, samplers := make([]gate.Samples, len(rounds)), make([]*sampler, len(rounds))
	for i, round := range rounds {
		samplers[i] = &sampler{linkers: benchfile.Pair[*Linker]{Old: &workers.Old, New: &workers.New}, isNeeded: true, checkpoints: checkpoints}
		v.rows = append(v.rows, []*sampler{samplers[i]})
		samplers[i].take = func(ctx context.Context, programs benchfile.Pair[string]) error {
			old, new, err := round(ctx, programs)
			if err == nil {
				v.record(&samples[i].Results, old, new)
			}
			return err
		}
	}
	for _, planned := range checkpoints {
		err = v.sampleUpTo(ctx, planned, samplers)
		sampled := slices.DeleteFunc(slices.Clone(samples), func(s gate.Samples) bool { return s.Results.New == nil })
		outcome = gate.Paired(sampled, v.Files, v.Threshold, len(checkpoints))
		if err != nil {
			break
		}
		for i, timed := range outcome.Timed {
			samplers[i].isNeeded = samplers[i].isNeeded && !isSettled(timed)
		}
	}
	return outcome, err
}

// isSettled wants more than a verdict: the user also needs
// to know the change in time to 2.5%, or a large change to an eighth of it.
func isSettled(timed gate.Timed) bool {
	change := max(timed.Ratio.Estimate, 1/timed.Ratio.Estimate) - 1
	return !timed.HasUndecidedUnit() && timed.Time.Verdict != gate.Undecided && timed.Ratio.Margin() <= max(0.025, change/8)
}

// inTurns returns a solverRound that has each side in a new process.
func inTurns(jobs benchfile.Pair[*client.Job]) solverRound {
	return func(ctx context.Context, workers benchfile.Pair[string]) (old, new *benchfmt.Result, err error) {
		oldJob, newJob := *jobs.Old, *jobs.New
		oldJob.Command, newJob.Command = []string{workers.Old}, []string{workers.New}
		var sides []Solver
		for _, job := range []*client.Job{&oldJob, &newJob} {
			process, err := job.Start(ctx, job.Workload)
			if err != nil {
				return nil, nil, err
			}
			defer process.Close()
			sides = append(sides, Solver{job.Solver, process.Do})
		}
		rounds, err := NewRounds(newJob.Workload, sides, layoutSampleTime, false, rand.New(rand.NewPCG(rand.Uint64(), 0)))
		if err != nil {
			return nil, nil, err
		}
		round, err := rounds.Next()
		if err != nil {
			return nil, nil, err
		}
		return round[0], round[1], nil
	}
}
