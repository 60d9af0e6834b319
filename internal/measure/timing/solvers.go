package timing

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/workload"
	"golang.org/x/perf/benchfmt"
)

// layoutSampleTime is the least that one side runs in one layout.
const layoutSampleTime = 50 * time.Millisecond

// Solvers are the chosen ones of an old tree and a new, and the workloads to time them on.
type Solvers struct {
	Trees     build.Sides
	Workloads []*workload.Workload
}

// Link is a [LinkFunc].
func (s *Solvers) Link(ctx context.Context, layout int, _ []string) (pair Pair, err error) {
	programs, err := s.Trees.Link(ctx, layout)
	if err != nil {
		return pair, err
	}
	for _, w := range s.Workloads {
		old, new := programs[0].Solvers(w.Problem), programs[1].Solvers(w.Problem)
		for _, solver := range results.AppendNew(slices.Clone(new), old...) {
			pair.add(w.With(solver), slices.Contains(old, solver), slices.Contains(new, solver))
		}
	}
	pair.Programs = []string{programs[0].Command[0], programs[1].Command[0]}
	pair.Sample = func(ctx context.Context, name string) ([2]*benchfmt.Result, error) {
		return s.sample(ctx, programs, name)
	}
	return pair, nil
}

// sample is one round of a solver on both sides, each in a new process.
func (s *Solvers) sample(ctx context.Context, programs [2]*worker.Program, name string) (samples [2]*benchfmt.Result, err error) {
	w := s.Workloads[slices.IndexFunc(s.Workloads, func(w *workload.Workload) bool { return strings.HasPrefix(name, w.With("")) })]
	var sides []Solver
	for _, program := range programs {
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
