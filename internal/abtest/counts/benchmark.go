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

	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile"
)

// BenchmarkSubjects returns some benchmarks ready to be counted, and why each of the rest cannot be.
// A side of a pair may be nil. Both sides count the same ops, since the cost of an op can depend on their number.
func BenchmarkSubjects(ctx context.Context, pairs []benchfile.Pair[*testbin.Benchmark], source Source, progress Progress) (subjects []Sides, refused []string, err error) {
	var trials []benchfile.Pair[*trial]
	var all []*trial
	for _, pair := range pairs {
		sides := newTrials(pair)
		trials, all = append(trials, sides), append(all, present(sides)...)
	}
	if source != None {
		err = runTrials(ctx, all, progress)
	}
	if err != nil {
		return nil, nil, err
	}
	for i, pair := range pairs {
		sides, ops := present(trials[i]), Span{}
		if j := slices.IndexFunc(sides, func(t *trial) bool { return t.refusal != nil }); j >= 0 {
			cause := strings.Join(strings.Fields(sides[j].refusal.Error()), " ") // it may quote a stack trace
			refused = append(refused, fmt.Sprintf("%s cannot be counted alone on %s: %.300s", sides[j].Benchmark, sides[j].Owner, cause))
			continue
		}
		if source != None {
			ops = spanToCount(sides)
		}
		subjects = append(subjects, benchfile.MapPair(pair, func(b *testbin.Benchmark) *Subject { return benchmarkSubject(b, ops) }))
	}
	return subjects, refused, nil
}

func newTrials(pair benchfile.Pair[*testbin.Benchmark]) benchfile.Pair[*trial] {
	trials := benchfile.MapPair(pair, func(b *testbin.Benchmark) *trial {
		if b == nil {
			return nil
		}
		return &trial{Benchmark: b, ops: earlyOps(present(pair)), ordinary: []float64{b.OpTime()}}
	})
	if pair.Old != nil && pair.New != nil {
		trials.Old.otherSide, trials.New.otherSide = trials.New, trials.Old
	}
	return trials
}

// opsInRunTime returns how many ops take 25 ms, or all of them if the benchmark reports no time.
func opsInRunTime(b *testbin.Benchmark) int {
	const runTime = 25 * time.Millisecond
	if b.OpTime() > 0 {
		return max(opsIn(runTime, b.OpTime()), fewestOps)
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
	early, late := math.MaxInt, 0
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
	s := &Subject{Result: benchfile.NewResult(b.Name, b.Result.Iters), Ops: ops, hardwareOps: ops, maxOps: opsLimit(b), scratch: filepath.Dir(b.Command[0])}
	s.Folder = fmt.Sprintf("%.100s", notInFolderName.ReplaceAllString(path.Base(b.Package)+"-"+b.Name, "-"))
	s.opSeconds = b.OpTime()
	s.Result.Config = b.Result.Config
	benchfile.Add(s.Result, benchfile.Value(b.Result, benchfile.Bytes), benchfile.Bytes)
	benchfile.Add(s.Result, benchfile.Value(b.Result, benchfile.Allocs), benchfile.Allocs)
	s.run = func(ctx context.Context, ops int, valgrind []string) error {
		run := b.Under(slices.Concat(valgrind, b.Command)...)
		if valgrind != nil {
			// B/op leaves out garbage that is made under a stopped timer.
			run.Env, run.TimeoutFactor = append(simulatorEnv(b.Env), "GOMEMLIMIT=1GiB"), simulatorSlowdown
		}
		_, err := run.RunAlone(ctx, ops)
		return err
	}
	return s
}
