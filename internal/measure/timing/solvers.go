package timing

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/workload"
	"golang.org/x/perf/benchfmt"
)

// layoutSampleTime is the least that one side runs in one layout.
const layoutSampleTime = 50 * time.Millisecond

// Workers is the Pair for solvers: an old worker and a new.
type Workers struct {
	Programs  [2]*worker.Program
	Workloads []*workload.Workload
}

// Names returns the benchmarks that each side has.
func (p Workers) Names() (names [2][]string) {
	for side, program := range p.Programs {
		for _, w := range p.Workloads {
			for _, solver := range program.Solvers(w.Problem) {
				names[side] = append(names[side], w.With(solver))
			}
		}
	}
	return names
}

// Sample is one round of a solver on both sides, each in a new process.
func (p Workers) Sample(ctx context.Context, name string) (samples [2]*benchfmt.Result, err error) {
	w := p.Workloads[slices.IndexFunc(p.Workloads, func(w *workload.Workload) bool { return strings.HasPrefix(name, w.With("")) })]
	var sides []Solver
	for _, program := range p.Programs {
		process, err := program.Start(ctx, w)
		if err != nil {
			return samples, err
		}
		defer process.Close()
		sides = append(sides, Solver{strings.TrimPrefix(name, w.With("")), process.Do})
	}
	rounds, err := NewRounds(w, sides, layoutSampleTime, false, rand.New(rand.NewPCG(rand.Uint64(), 0)))
	if err != nil {
		return samples, err
	}
	round, err := rounds.Next()
	copy(samples[:], round)
	return samples, err
}
