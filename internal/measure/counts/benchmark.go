package counts

import (
	"context"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/results"
)

// BenchmarkSubject returns a benchmark, ready to be counted. A run of twice some ops less
// a run of those leaves out the start of the process, and set-up that is done once.
func BenchmarkSubject(binary testbin.Binary, name string, pace testbin.Pace) *Subject {
	const (
		// That is about 100 million instructions, a thousand times what start-up varies by.
		runTime = 25 * time.Millisecond
		// The simulator has no collector.
		mostGarbage = 128 << 20
	)
	// Work under a stopped timer is counted, so the run's length is more than Timed, if that is far under Wall.
	perOp := float64(max(pace.Timed, pace.Wall/10)) / float64(pace.Ops)
	// A run of one op is no base: a b.N benchmark then has no trial run.
	ops := int(max(min(float64(runTime)/perOp, mostGarbage/max(pace.Bytes, 1), 5e8), 2))

	s := &Subject{Result: results.NewResult(name, ops)}
	results.SetPackage(s.Result, binary.Package)
	results.Add(s.Result, pace.Bytes, results.Bytes)
	results.Add(s.Result, pace.Allocs, results.Allocs)
	s.simulate = func(ctx context.Context) (Lines, error) {
		return simulate(binary.Scratch, ops, ops, pace.Allocs > 0, func(valgrind []string, ops int) error {
			slow := binary
			slow.Command, slow.Env, slow.Timeout = slices.Concat(valgrind, binary.Command), simulatorEnv(binary.Env), slowness*binary.Timeout
			_, err := slow.Run(ctx, name, ops)
			return err
		})
	}
	s.countEvent = func(ctx context.Context, e event) (float64, error) {
		var totals [2]float64
		for i := range totals {
			var err error
			totals[i], err = e.count(func(func()) error {
				_, err := binary.Run(ctx, name, (i+1)*ops)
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
