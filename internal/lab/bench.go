package lab

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/client"
	"golang.org/x/perf/benchfmt"
)

// benchSampleTime is the least that one of Bench's samples lasts. A slower op runs once.
const benchSampleTime = 40 * time.Millisecond

// Bench times the solvers against each other, for some rounds on one workload after another.
// It calls progress between rounds. Even with an error, it returns the rounds that were finished.
func (s *Solvers) Bench(ctx context.Context, rounds int, progress func(stage string, done, total int)) (*benchfile.File, error) {
	b := bench{rounds: rounds, total: rounds * len(s.specs), progress: progress}
	err := s.EachWorkload(ctx, func(jobs Jobs) error { return b.run(ctx, jobs.New) })
	file := &benchfile.File{Results: b.results, NoiseFloor: stats.NoiseFloor(b.controlTimes, b.repeatTimes), HasNoiseFloor: true}
	if b.done < b.total {
		file.Incomplete = fmt.Sprintf("after %d of %d rounds", b.done, b.total)
	}
	return file, err
}

// A bench collects the samples of one call of Bench.
type bench struct {
	rounds      int // on each workload
	done, total int // rounds on all of them
	progress    func(stage string, done, total int)

	results                   []*benchfmt.Result
	controlTimes, repeatTimes []float64 // of the control's two runs, round by round
}

// run plays all the rounds of one workload's jobs in a new worker. Only that workload is in
// its memory, as under go test: others would make each collection slower, and rarer.
func (b *bench) run(ctx context.Context, jobs []*client.Job) error {
	w := jobs[0].Workload
	process, err := jobs[0].Start(ctx, w)
	if err != nil {
		return err
	}
	defer process.Close()
	var contestants []contestant
	for _, job := range jobs {
		contestants = append(contestants, contestant{job.Solver, process.Do})
	}
	control := controlAmong(contestants)
	repeat := len(contestants)
	contestants = append(contestants, contestants[control])

	plan := roundPlan{sampleTime: benchSampleTime, findRetained: true, random: rand.New(rand.NewPCG(1, 1))}
	r, err := newRounds(w, contestants, plan)
	if err != nil {
		return err
	}
	for range b.rounds {
		b.progress("rounds", b.done, b.total)
		samples, err := r.next()
		if err != nil {
			return err
		}
		b.done++
		b.results = append(b.results, samples[:repeat]...)
		b.controlTimes = append(b.controlTimes, benchfile.Value(samples[control], benchfile.Time))
		b.repeatTimes = append(b.repeatTimes, benchfile.Value(samples[repeat], benchfile.Time))
	}
	return nil
}

// controlAmong returns the solver that runs twice, which shows the noise: the lab's control, or else the last.
func controlAmong(contestants []contestant) int {
	for i, c := range contestants {
		if impls.TraitsOf(c.name).IsControl {
			return i
		}
	}
	return len(contestants) - 1
}
