package counts

import (
	"context"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile"
)

// BenchmarkSubjects returns some benchmarks ready to be counted, and why each of the rest cannot be.
// A side of a pair may be nil. Both sides count the same ops, since the cost of an op can depend on their number.
func BenchmarkSubjects(ctx context.Context, pairs []oldnew.Pair[*testbin.Benchmark], source Source, progress Progress) (subjects []Sides, refused []string, err error) {
	var trials []oldnew.Pair[*trial]
	var all []*trial
	for _, pair := range pairs {
		sides := newTrials(pair)
		trials = append(trials, sides)
		all = append(all, oldnew.Present(sides)...)
	}
	if source != None {
		if err := runTrials(ctx, all, progress); err != nil {
			return nil, nil, err
		}
	}
	for i, pair := range pairs {
		sides := oldnew.Present(trials[i])
		if cause := refusalOfTrials(sides); cause != "" {
			refused = append(refused, cause)
			continue
		}
		var ops Span
		if source != None {
			ops = spanToCount(sides)
		}
		subjects = append(subjects, Sides{Old: benchmarkSubject(pair.Old, ops), New: benchmarkSubject(pair.New, ops)})
	}
	return subjects, refused, nil
}

func newTrials(pair oldnew.Pair[*testbin.Benchmark]) oldnew.Pair[*trial] {
	ops := earlyOps(oldnew.Present(pair))
	trials := oldnew.Pair[*trial]{Old: newTrial(pair.Old, ops), New: newTrial(pair.New, ops)}
	if pair.Old != nil && pair.New != nil {
		trials.Old.otherSide = trials.New
		trials.New.otherSide = trials.Old
	}
	return trials
}

func newTrial(b *testbin.Benchmark, ops int) *trial {
	if b == nil {
		return nil
	}
	return &trial{Benchmark: b, ops: ops, ordinary: []float64{b.OpTime()}}
}

// refusalOfTrials says why a benchmark cannot be counted, or returns "".
func refusalOfTrials(sides []*trial) string {
	for _, t := range sides {
		if t.refusal != nil {
			cause := strings.Join(strings.Fields(t.refusal.Error()), " ") // it may quote a stack trace
			return fmt.Sprintf("%s cannot be counted alone on %s: %.300s", t.Benchmark, t.Owner, cause)
		}
	}
	return ""
}

// opsInRunTime returns how many ops take 25 ms, or all of them if the benchmark reports no time.
func opsInRunTime(b *testbin.Benchmark) int {
	const runTime = 25 * time.Millisecond
	if b.OpTime() > 0 {
		return max(OpsIn(runTime, b.OpTime()), fewestOps)
	}
	return b.Result.Iters
}

// opsLimit returns the most for a Span's From. The simulator has no
// collector, and an op that sleeps would take hours to reach many instructions.
func opsLimit(b *testbin.Benchmark) int {
	const maxGarbage = 256 << 20
	bytes, _ := b.Result.Value(benchfile.Bytes)
	return int(min(maxGarbage/max(bytes, 1), maxGrowth*float64(opsInRunTime(b))))
}

// earlyOps returns the To of the Span that is counted where early ops and late ops cost the same.
func earlyOps(sides []*testbin.Benchmark) int {
	ops := math.MaxInt
	for _, b := range sides {
		ops = min(ops, 2*opsLimit(b), 2*opsInRunTime(b), b.Result.Iters)
	}
	return max(ops, 2*fewestOps)
}

// fewestOps is the least for a Span's From. Package testing runs one op first unless it is asked for only one.
const fewestOps = 2

// spanToCount returns the second half of the early ops, or all the ops of an ordinary run that has a late cost.
func spanToCount(sides []*trial) Span {
	early := math.MaxInt
	late := 0
	for _, t := range sides {
		early = min(early, t.ops)
		if t.mayHaveLateCost() {
			late = max(late, t.Result.Iters)
		}
	}
	if late > early {
		return Span{fewestOps, late}
	}
	return Span{early / 2, early}
}

var notInFolderName = regexp.MustCompile(`[^\pL\pN_=]+`)

func benchmarkSubject(b *testbin.Benchmark, ops Span) *Subject {
	if b == nil {
		return nil
	}
	result := benchfile.NewResult(b.Name, b.Result.Iters)
	result.Config = b.Result.Config
	benchfile.Add(result, benchfile.Value(b.Result, benchfile.Bytes), benchfile.Bytes)
	benchfile.Add(result, benchfile.Value(b.Result, benchfile.Allocs), benchfile.Allocs)
	folder := notInFolderName.ReplaceAllString(path.Base(b.Package)+"-"+b.Name, "-")
	return &Subject{
		Result: result,
		Folder: fmt.Sprintf("%.100s", folder),
		Run: func(ctx context.Context, ops int, simulator []string) error {
			return runBenchmark(ctx, b, ops, simulator)
		},
		Ops:         ops,
		HardwareOps: ops,
		Scratch:     filepath.Dir(b.Command[0]),
		opSeconds:   b.OpTime(),
		maxOps:      opsLimit(b),
	}
}

func runBenchmark(ctx context.Context, b *testbin.Benchmark, ops int, simulator []string) error {
	run := b.Under(slices.Concat(simulator, b.Command)...)
	if simulator != nil {
		// opsLimit goes by B/op, which leaves out garbage that is made under a stopped timer. So the heap needs a limit too.
		run.Env = append(SimulatorEnv(b.Env), "GOMEMLIMIT=1GiB")
		run.TimeoutFactor = SimulatorSlowdown
	}
	_, err := run.RunAlone(ctx, ops)
	return err
}
