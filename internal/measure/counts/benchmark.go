package counts

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/results"
)

// BenchmarkSubjects returns each side's benchmarks, ready to be counted. Two sides share one calibration.
func BenchmarkSubjects(ctx context.Context, benchmarks [][2]*testbin.Benchmark) (subjects [2][]*Subject, err error) {
	for _, sides := range benchmarks {
		calibration, err := testbin.Calibrate(ctx, sides)
		if err != nil {
			return subjects, err
		}
		for side, benchmark := range sides {
			if benchmark != nil {
				subjects[side] = append(subjects[side], benchmarkSubject(*benchmark, calibration))
			}
		}
	}
	return subjects, nil
}

var notInFolderName = regexp.MustCompile(`[^\pL\pN_=]+`)

func benchmarkSubject(b testbin.Benchmark, calibration testbin.Calibration) *Subject {
	const (
		runTime = 25 * time.Millisecond
		// The simulator has no collector.
		maxGarbage = 256 << 20
	)
	maxOps := min(maxGarbage/max(calibration.Bytes, 1), 5e8)
	// Work under a stopped timer is counted too, and shows only in the time of the whole process.
	inRunTime := float64(runTime) * float64(calibration.Ops) / float64(max(calibration.Timed, calibration.Wall/10))
	// A run of one op is no base: a b.N benchmark then has no trial run.
	ops := int(max(min(inRunTime, maxOps), 2))

	s := &Subject{Result: results.NewResult(b.Name, ops), scratch: b.Scratch, maxOps: int(maxOps)}
	s.simulatorOps, s.hardwareOps = [2]int{ops, 2 * ops}, [2]int{ops, 2 * ops}
	s.Folder = fmt.Sprintf("%.100s", notInFolderName.ReplaceAllString(path.Base(b.Package)+"-"+b.Name, "-"))
	results.SetPackage(s.Result, b.Package)
	results.Add(s.Result, calibration.Bytes, results.Bytes)
	results.Add(s.Result, calibration.Allocs, results.Allocs)
	s.run = func(ctx context.Context, ops int, valgrind []string) error {
		b := b
		if valgrind != nil {
			b.Command, b.Env = slices.Concat(valgrind, b.Command), simulatorEnv(b.Env)
			b.Env = append(b.Env, "GOMEMLIMIT=1GiB") // B/op leaves out garbage that is made under a stopped timer
			b.Timeout *= simulatorSlowdown
		}
		_, err := b.Run(ctx, ops)
		return err
	}
	return s
}
