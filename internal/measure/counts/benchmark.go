package counts

import (
	"context"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/results"
)

// BenchmarkSubjects returns some benchmarks ready to be counted, and why each of the rest cannot be.
// A side of a pair may be nil. Both sides count the same ops, since the cost of an op can depend on their number.
func BenchmarkSubjects(ctx context.Context, pairs []results.Pair[*testbin.Benchmark], progress Progress) (subjects []Sides, refused []string, err error) {
	trials := map[*testbin.Benchmark]*trial{}
	var all []*trial
	for _, pair := range pairs {
		ops := earlyOps(present(pair))
		for _, b := range present(pair) {
			trials[b] = &trial{Benchmark: b, ops: ops, ordinary: []float64{b.OpTime()}}
			all = append(all, trials[b])
		}
	}
	if err := runTrials(ctx, all, progress); err != nil {
		return nil, nil, err
	}
	for _, pair := range pairs {
		both := present(results.MapPair(pair, func(b *testbin.Benchmark) *trial { return trials[b] }))
		if i := slices.IndexFunc(both, func(t *trial) bool { return t.refusal != nil }); i >= 0 {
			refused = append(refused, fmt.Sprintf("%s cannot be counted alone: %v", both[i].Benchmark, both[i].refusal))
			continue
		}
		ops := spanToCount(both)
		subjects = append(subjects, results.MapPair(pair, func(b *testbin.Benchmark) *Subject { return benchmarkSubject(b, ops) }))
	}
	return subjects, refused, nil
}

// opsInRunTime returns how many ops take the time of a shorter run, or all of them if the benchmark reports no time.
func opsInRunTime(b *testbin.Benchmark) int {
	const runTime = 25 * time.Millisecond
	if b.OpTime() > 0 {
		return max(opsIn(runTime, b.OpTime()), fewestOps)
	}
	return b.Result.Iters
}

// maxOps returns the most ops for a shorter run. The simulator has no
// collector, and an op that sleeps would take hours to reach many instructions.
func maxOps(b *testbin.Benchmark) int {
	const maxGarbage = 256 << 20
	bytes, _ := b.Result.Value(results.Bytes)
	return int(min(maxGarbage/max(bytes, 1), maxGrowth*float64(opsInRunTime(b))))
}

// earlyOps returns the ops of the longer run, where the first ops cost what the later ones do.
func earlyOps(sides []*testbin.Benchmark) int {
	ops := math.MaxInt
	for _, b := range sides {
		ops = min(ops, 2*maxOps(b), 2*opsInRunTime(b), b.Result.Iters)
	}
	return max(ops, 2*fewestOps)
}

// fewestOps is the least for a shorter run. With one op, a b.N benchmark would have no trial run, as it has in the longer.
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
	s := &Subject{Result: results.NewResult(b.Name, b.Result.Iters), Ops: ops, hardwareOps: ops, maxOps: maxOps(b), scratch: filepath.Dir(b.Command[0])}
	s.Folder = fmt.Sprintf("%.100s", notInFolderName.ReplaceAllString(path.Base(b.Package)+"-"+b.Name, "-"))
	results.SetPackage(s.Result, b.Package)
	results.Add(s.Result, results.Value(b.Result, results.Bytes), results.Bytes)
	results.Add(s.Result, results.Value(b.Result, results.Allocs), results.Allocs)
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
