package lab

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/lab/client"
	"golang.org/x/perf/benchfmt"
)

// layoutSampleTime is the least that one side runs in one layout.
const layoutSampleTime = 50 * time.Millisecond

// Time times each solver's old code against its new. With an error, the outcome is that of the samples so far, or nil.
func (s *Solvers) Time(ctx context.Context, versus *sampling.Versus) (*gate.Outcome, error) {
	var pairs []oldnew.Pair[*client.Job]
	err := s.EachWorkload(ctx, func(jobs Jobs) error {
		pairs = append(pairs, jobs.matched()...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var remarks gate.Remarks
	var rounds []sampling.Round
	for _, pair := range gate.KeepMatched(pairs, &remarks) {
		rounds = append(rounds, duel(pair).round)
	}
	linkers := oldnew.Pair[sampling.Linker]{Old: s.builders.Old.link, New: s.builders.New.link}
	outcome, err := versus.InTurns(ctx, linkers, rounds)
	outcome.Add(remarks)
	return outcome, err
}

// A duel is one solver on one workload, on both sides.
type duel oldnew.Pair[*client.Job]

// round starts each side's worker of some layout, and plays one paired round between the two.
func (d duel) round(ctx context.Context, workers oldnew.Pair[string]) (results oldnew.Pair[*benchfmt.Result], err error) {
	old, err := startAs(ctx, *d.Old, workers.Old)
	if err != nil {
		return results, err
	}
	defer old.Close()
	new, err := startAs(ctx, *d.New, workers.New)
	if err != nil {
		return results, err
	}
	defer new.Close()

	sides := []contestant{{d.Old.Solver, old.Do}, {d.New.Solver, new.Do}}
	plan := roundPlan{sampleTime: layoutSampleTime, random: rand.New(rand.NewPCG(rand.Uint64(), 0))}
	r, err := newRounds(d.New.Workload, sides, plan)
	if err != nil {
		return results, err
	}
	samples, err := r.next()
	if err != nil {
		return results, err
	}
	return oldnew.Pair[*benchfmt.Result]{Old: samples[0], New: samples[1]}, nil
}

// startAs starts a job in another build of its worker.
func startAs(ctx context.Context, job client.Job, program string) (*client.Process, error) {
	job.Command = []string{program}
	return job.Start(ctx, job.Workload)
}
