package timing

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
	"golang.org/x/perf/benchfmt"
)

// layoutSampleTime is the least that one side runs in one layout.
const layoutSampleTime = 50 * time.Millisecond

// A solverSampler times one solver in two workers, and returns a result from each.
type solverSampler func(ctx context.Context, workers results.Pair[string]) (old, new *benchfmt.Result, err error)

// Solvers times each solver up to the first checkpoint, and the unsettled ones further.
// With an error, the outcome is that of the samples so far.
func (v *Versus) Solvers(ctx context.Context, workers results.Pair[Linker], jobs []results.Pair[*worker.Job]) (*compare.Outcome, error) {
	var samplers []solverSampler
	for _, pair := range jobs {
		samplers = append(samplers, inTurns(pair))
	}
	return v.sampleSolvers(ctx, workers, samplers)
}

func (v *Versus) sampleSolvers(ctx context.Context, workers results.Pair[Linker], samplers []solverSampler) (outcome *compare.Outcome, err error) {
	samples, settled := make([]compare.Samples, len(samplers)), make([]bool, len(samplers))
	sampleUnsettled := func(paths []string) error {
		for i, sample := range samplers {
			if settled[i] {
				continue
			}
			old, new, err := sample(ctx, results.Pair[string]{Old: paths[0], New: paths[1]})
			if err != nil {
				return err
			}
			v.record(&samples[i], old, new)
		}
		return nil
	}
	done := 0
	for _, planned := range checkpoints {
		for ; done < planned && slices.Contains(settled, false) && err == nil; done++ {
			v.Progress("layouts", done, planned)
			err = inNewLayout(ctx, workers.Both(), sampleUnsettled)
		}
		sampled := slices.DeleteFunc(slices.Clone(samples), func(s compare.Samples) bool { return s.Results.New == nil })
		outcome = compare.Paired(sampled, v.Files, v.Threshold, len(checkpoints))
		for i, timed := range outcome.Timed {
			settled[i] = settled[i] || isSettled(timed)
		}
	}
	return outcome, err
}

// isSettled wants more than a verdict: the user also needs
// to know the change in time to 2.5%, or a large change to an eighth of it.
func isSettled(timed compare.Timed) bool {
	change := max(timed.Ratio.Estimate, 1/timed.Ratio.Estimate) - 1
	return !timed.HasUndecidedUnit() && timed.Time.Verdict != compare.Undecided && timed.Ratio.Margin() <= max(0.025, change/8)
}

// inTurns returns the sampler that plays one round, with each side in a new process.
func inTurns(jobs results.Pair[*worker.Job]) solverSampler {
	return func(ctx context.Context, workers results.Pair[string]) (old, new *benchfmt.Result, err error) {
		oldJob, newJob := *jobs.Old, *jobs.New
		oldJob.Command, newJob.Command = []string{workers.Old}, []string{workers.New}
		var sides []Solver
		for _, job := range []*worker.Job{&oldJob, &newJob} {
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
