package timing

import (
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/workload"
	"golang.org/x/perf/benchfmt"
)

// layoutSampleTime is the least that one side runs in one layout.
const layoutSampleTime = 50 * time.Millisecond

// Solvers are the chosen solvers of an old tree and a new.
type Solvers struct {
	Trees     [2]*build.Tree
	Names     []string // as the new tree's Choose gave them
	Workloads []*workload.Workload
	Settings  [2]settings.Values // of the first layout
}

// Link is Versus.Link.
func (s *Solvers) Link(ctx context.Context, layout int, _ []string) (Pair, error) {
	programs, err := build.LinkBoth(ctx, s.Trees, s.Names, layout)
	for side, program := range programs {
		if err == nil && s.Settings[side] == nil {
			s.Settings[side], err = program.Settings()
		}
	}
	return workers{programs, s.Workloads}, err
}

// workers is the Pair for solvers.
type workers struct {
	programs  [2]*worker.Program
	workloads []*workload.Workload
}

func (p workers) Remove() {
	for _, program := range p.programs {
		os.Remove(program.Command[0])
	}
}

func (p workers) Names() (names [2][]string) {
	for side, program := range p.programs {
		for _, w := range p.workloads {
			for _, solver := range program.Solvers(w.Problem) {
				names[side] = append(names[side], w.With(solver))
			}
		}
	}
	return names
}

// Sample is one round of a solver on both sides, each in a new process.
func (p workers) Sample(ctx context.Context, name string) (samples [2]*benchfmt.Result, err error) {
	w := p.workloads[slices.IndexFunc(p.workloads, func(w *workload.Workload) bool { return strings.HasPrefix(name, w.With("")) })]
	var sides []Solver
	for _, program := range p.programs {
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
