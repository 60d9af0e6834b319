package timing

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
	"github.com/bfslab/bfslab/internal/workload"
)

// benchSampleTime is the least that one of a Bench's samples lasts. A slower op runs once.
const benchSampleTime = 40 * time.Millisecond

// A Bench times a worker's solvers against each other.
type Bench struct {
	Program  *worker.Program
	Specs    []workload.Spec
	Rounds   int
	Progress func(done, total int) // is called between rounds

	file    results.File
	control [2][]float64 // one solver's times in two slots, round by round
}

// Run returns the rounds that were finished. It ends early with ctx's error, or
// with a *workload.WrongAnswer.
func (b *Bench) Run(ctx context.Context) (*results.File, error) {
	var err error
	for _, spec := range b.Specs {
		err = b.runOn(ctx, spec)
		if err != nil {
			b.file.CutOff = fmt.Sprintf("after %d of %d rounds", len(b.control[0]), b.Rounds*len(b.Specs))
			break
		}
	}
	b.file.NoiseFloor = stats.NoiseFloor(b.control[0], b.control[1])
	return &b.file, err
}

// runOn runs all the rounds of one workload in a new worker. Only that workload is
// in its memory, as under go test: others would make each collection slower, and rarer.
func (b *Bench) runOn(ctx context.Context, spec workload.Spec) error {
	w, err := spec.Load(ctx)
	if err != nil {
		return err
	}
	process, err := b.Program.Start(ctx, w)
	if err != nil {
		return err
	}
	defer process.Close()
	var solvers []Solver
	for _, name := range b.Program.Solvers(spec.Problem) {
		solvers = append(solvers, Solver{name, process.Do})
	}
	// One solver runs twice, which shows the noise: singlepass, which is of middling speed, or else the last.
	twin := slices.IndexFunc(solvers, func(s Solver) bool { return s.Name == "singlepass" })
	if twin < 0 {
		twin = len(solvers) - 1
	}
	rounds, err := NewRounds(w, append(solvers, solvers[twin]), benchSampleTime, true, rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		return err
	}
	for range b.Rounds {
		b.Progress(len(b.control[0]), b.Rounds*len(b.Specs))
		samples, err := rounds.Next()
		if err != nil {
			return err
		}
		b.file.Results = append(b.file.Results, samples[:len(solvers)]...)
		for i, slot := range [2]int{twin, len(solvers)} {
			b.control[i] = append(b.control[i], results.Value(samples[slot], results.Time))
		}
	}
	return nil
}
