package sampling

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/client"
)

// benchSampleTime is the least that one of a Bench's samples lasts. A slower op runs once.
const benchSampleTime = 40 * time.Millisecond

// A Bench times a worker's solvers against each other, on one workload after another.
type Bench struct {
	Rounds, Workloads int
	Progress          func(what string, done, total int) // is called between rounds

	file                      benchfile.File
	roundsDone                int
	controlTimes, repeatTimes []float64 // of the control's two runs, round by round
}

// File returns the rounds that were finished.
func (b *Bench) File() *benchfile.File {
	done, total := b.roundsDone, b.Rounds*b.Workloads
	if done < total {
		b.file.Incomplete = fmt.Sprintf("after %d of %d rounds", done, total)
	}
	b.file.NoiseFloor, b.file.HasNoiseFloor = stats.NoiseFloor(b.controlTimes, b.repeatTimes), true
	return &b.file
}

// Run plays all the rounds of one workload's jobs in a new worker. Only that workload is in
// its memory, as under go test: others would make each collection slower, and rarer.
func (b *Bench) Run(ctx context.Context, jobs []*client.Job) error {
	w := jobs[0].Workload
	process, err := jobs[0].Start(ctx, w)
	if err != nil {
		return err
	}
	defer process.Close()
	var solvers []Solver
	for _, job := range jobs {
		solvers = append(solvers, Solver{job.Solver, process.Do})
	}
	// The control runs twice, which shows the noise: singlepass, which is of middling speed, or else the last.
	control := slices.IndexFunc(solvers, func(s Solver) bool { return s.Name == "singlepass" })
	if control < 0 {
		control = len(solvers) - 1
	}
	rounds, err := NewRounds(w, append(solvers, solvers[control]), benchSampleTime, true, rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		return err
	}
	for range b.Rounds {
		b.Progress("rounds", b.roundsDone, b.Rounds*b.Workloads)
		samples, err := rounds.Next()
		if err != nil {
			return err
		}
		b.roundsDone++
		b.file.Results = append(b.file.Results, samples[:len(solvers)]...)
		b.controlTimes = append(b.controlTimes, benchfile.Value(samples[control], benchfile.Time))
		b.repeatTimes = append(b.repeatTimes, benchfile.Value(samples[len(solvers)], benchfile.Time))
	}
	return nil
}
