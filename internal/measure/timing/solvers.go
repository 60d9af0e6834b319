package timing

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/bfslab/bfslab/internal/measure/worker"
	"golang.org/x/perf/benchfmt"
)

// layoutSampleTime is the least that one side runs in one layout.
const layoutSampleTime = 50 * time.Millisecond

// A SolverPair is a [Pair] of one solver in two workers.
type SolverPair [2]*worker.Job

// Packages is empty, since a solver is in the worker.
func (SolverPair) Packages() (none [2]string) { return none }

// Sample is one round, with each side in a new process.
func (p SolverPair) Sample(ctx context.Context, programs [2]string) (samples [2]*benchfmt.Result, err error) {
	var sides []Solver
	for side, job := range p {
		program := job.Program
		program.Command = []string{programs[side]}
		process, err := program.Start(ctx, job.Workload)
		if err != nil {
			return samples, err
		}
		defer process.Close()
		sides = append(sides, Solver{job.Solver, process.Do})
	}
	rounds, err := NewRounds(p[0].Workload, sides, layoutSampleTime, false, rand.New(rand.NewPCG(rand.Uint64(), 0)))
	if err != nil {
		return samples, err
	}
	round, err := rounds.Next()
	copy(samples[:], round)
	return samples, err
}
