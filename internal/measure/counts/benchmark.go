package counts

import (
	"context"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/results"
)

// BenchmarkSubjects returns each side's of some benchmarks. One that both sides have runs at one pace.
func BenchmarkSubjects(ctx context.Context, benchmarks [][2]*testbin.Benchmark) (subjects [2][]*Subject, err error) {
	for _, sides := range benchmarks {
		pace, err := testbin.Calibrate(ctx, sides)
		if err != nil {
			return subjects, err
		}
		for side, benchmark := range sides {
			if benchmark != nil {
				subjects[side] = append(subjects[side], benchmarkSubject(*benchmark, pace))
			}
		}
	}
	return subjects, nil
}

// benchmarkSubject returns a benchmark, ready to be counted. A run of twice some ops less
// a run of those leaves out the start of the process, and set-up that is done once.
func benchmarkSubject(b testbin.Benchmark, pace testbin.Pace) *Subject {
	const (
		runTime = 25 * time.Millisecond
		// The simulator has no collector.
		maxGarbage = 256 << 20
	)
	// A run of one op is no base: a b.N benchmark then has no trial run.
	limited := func(ops float64) int { return int(max(min(ops, maxGarbage/max(pace.Bytes, 1), 5e8), 2)) }
	// Work under a stopped timer is counted too, and shows only in the time of the whole process.
	ops := limited(float64(runTime) * float64(pace.Ops) / float64(max(pace.Timed, pace.Wall/10)))

	s := &Subject{Result: results.NewResult(b.Name, ops)}
	results.SetPackage(s.Result, b.Package)
	results.Add(s.Result, pace.Bytes, results.Bytes)
	results.Add(s.Result, pace.Allocs, results.Allocs)
	simulateOps := func(ctx context.Context, ops int) (Lines, float64, error) {
		return simulate(b.Scratch, ops, ops, pace.Allocs > 0, func(valgrind []string, ops int) error {
			slow := b
			slow.Command, slow.Env = slices.Concat(valgrind, b.Command), simulatorEnv(b.Env)
			slow.Env = append(slow.Env, "GOMEMLIMIT=1GiB") // B/op leaves out garbage that is made under a stopped timer
			slow.Timeout *= slowness
			_, err := slow.Run(ctx, ops)
			return err
		})
	}
	s.simulate = func(ctx context.Context) (Lines, error) {
		lines, first, err := simulateOps(ctx, ops)
		wanted := limited(enoughOps(lines.total()[0], first, ops))
		if err == nil && wanted > 2*ops {
			lines, _, err = simulateOps(ctx, wanted)
		}
		return lines, err
	}
	s.countEvent = func(ctx context.Context, e event) (float64, error) {
		var totals [2]float64
		for i := range totals {
			var err error
			totals[i], err = e.count(func(func()) error {
				_, err := b.Run(ctx, (i+1)*ops)
				return err
			})
			if err != nil {
				return 0, err
			}
		}
		return max(totals[1]-totals[0], 0) / float64(ops), nil
	}
	return s
}

// enoughOps returns how many ops make a count repeat, from the instructions in one
// op and in a whole run of some. Set-up varies too, so the ops must outweigh it.
func enoughOps(op, run float64, ops int) float64 {
	const (
		// A run's total varies by up to a few hundred thousand instructions.
		minInstructions = 100e6
		// An op that sleeps has few instructions for its time, and would take hours.
		maxGrowth = 40
	)
	setUp := run - op*float64(ops)
	return min(max(minInstructions, setUp)/max(op, 1), maxGrowth*float64(ops))
}
