package testbin

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"golang.org/x/perf/benchfmt"
)

// A Benchmark is one line of results from a Binary.
type Benchmark struct {
	*Binary
	Name   string           // without "Benchmark", and without the GOMAXPROCS suffix unless that tells benchmarks apart
	Result *benchfmt.Result // under that name and the binary's pkg

	bareName string  // the name in the source
	cpu      int     // the value of -cpu that it ran with, or 0
	singleOp float64 // the seconds that a run of one op took, or 0
}

var procsSuffix = regexp.MustCompile(`-([2-9]|[1-9]\d+)$`)

// findProcs returns the GOMAXPROCS of an ordinary run. go test adds that to every name, as in A-8, unless it is 1.
// So A/size-8 may be A/size at eight CPUs, or the whole name at one. A run with -v tells which,
// since it announces each benchmark on a line that has only its name in the source.
func findProcs(ordinary, verbose printout) int {
	announced := map[string]bool{}
	for line := range strings.Lines(verbose.text) {
		announced[strings.TrimSpace(line)] = true
	}
	wasExtended := func(result printedResult) bool { return !announced["Benchmark"+string(result.Name)] }
	if !slices.ContainsFunc(ordinary.results, wasExtended) {
		return 1
	}
	// Where the run with -v failed early, nothing is announced, so all the names must also agree.
	suffix := procsSuffix.FindString(string(ordinary.results[0].Name))
	lacksSuffix := func(result printedResult) bool { return !strings.HasSuffix(string(result.Name), suffix) }
	if suffix == "" || slices.ContainsFunc(ordinary.results, lacksSuffix) {
		return 1
	}
	procs, _ := strconv.Atoi(suffix[1:]) // the pattern has matched digits
	return procs
}

func (b *Binary) benchmarksIn(printed printout) (benchmarks []*Benchmark) {
	for _, result := range printed.results {
		benchmarks = append(benchmarks, b.newBenchmark(result))
	}
	return benchmarks
}

func (b *Binary) newBenchmark(printed printedResult) *Benchmark {
	procs := cmp.Or(printed.cpu, b.procs, 1)
	benchmark := &Benchmark{Binary: b, cpu: printed.cpu}
	benchmark.bareName = strings.TrimSuffix(string(printed.Name), settings.ProcsSuffix(procs))
	benchmark.Name = benchmark.bareName
	if len(b.Flags.cpus) > 1 {
		benchmark.Name = string(printed.Name)
		procs = 1 // a file must not add the suffix again
	}
	benchmark.Result = benchfile.NewResult(benchmark.Name, printed.Iters)
	benchmark.Result.Values = printed.Values
	benchfile.SetPackage(benchmark.Result, b.Package)
	benchfile.SetProcs(benchmark.Result, procs)
	return benchmark
}

// Pattern returns the -bench pattern that selects the benchmark.
func (b *Benchmark) Pattern() string { return exactPattern("Benchmark" + b.bareName) }

// exactPattern returns the -bench pattern that matches one benchmark's whole name, level by level.
func exactPattern(benchmark string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(benchmark), "/", "$/^") + "$"
}

func (b Benchmark) String() string { return b.Name + " pkg=" + b.Package }

// OpTime returns the seconds for an op in the Result, or NaN if the benchmark reports none.
func (b *Benchmark) OpTime() float64 { return benchfile.Value(b.Result, benchfile.Time) }

// Find returns the benchmark that has a name, or nil.
func Find(benchmarks []*Benchmark, name string) *Benchmark {
	i := slices.IndexFunc(benchmarks, func(b *Benchmark) bool { return b.Name == name })
	if i < 0 {
		return nil
	}
	return benchmarks[i]
}

// IgnoresN reports whether the benchmark's work does not grow with b.N, so that its figures for an op mean nothing.
func (b *Benchmark) IgnoresN() bool {
	const (
		maxOps     = 1e9     // to which package testing raises b.N, in the search for its time
		fastestOp  = 0.02e-9 // seconds; no loop is that fast
		measurable = 100e-6
	)
	if b.OpTime() < fastestOp {
		return true
	}
	ops := float64(b.Result.Iters)
	areChosen := strings.HasSuffix(b.Flags.value("benchtime"), "x")
	areMany := ops == maxOps || areChosen && ops >= 10
	growth := ops * b.OpTime() / b.singleOp // far under 1 where the single op paid for set-up
	takeAsLongAsOne := b.singleOp > measurable && 0.5 < growth && growth < 1.5
	return areMany && takeAsLongAsOne
}

// Under returns a copy of the benchmark whose binary is started by another command.
func (b Benchmark) Under(command ...string) *Benchmark {
	binary := *b.Binary
	binary.Command = command
	b.Binary = &binary
	return &b
}

// UsualOps stands for as many ops as an ordinary run would make.
const UsualOps = 0

// RunAlone runs only this benchmark, in a new process, for a number of ops or for UsualOps.
func (b *Benchmark) RunAlone(ctx context.Context, ops int) (*Benchmark, error) {
	found, err := b.runOnly(ctx, b.bareName, ops)
	if err != nil {
		return nil, err
	}
	alone := Find(found, b.Name)
	ranAsAsked := alone != nil && (ops == UsualOps || alone.Result.Iters == ops)
	if !ranAsAsked {
		return nil, fmt.Errorf("%s gives no result for %d ops without the other benchmarks", b, ops)
	}
	return alone, nil
}

// Companion returns the name of a benchmark that runs whenever this one does, or "".
// To go test, the pattern for users/42 also selects a benchmark called users.
func (b *Benchmark) Companion(ctx context.Context) (string, error) {
	levels := strings.Split(b.bareName, "/")
	for depth := 2; depth < len(levels); depth++ {
		found, err := b.runOnly(ctx, strings.Join(levels[:depth], "/"), 1)
		if err != nil {
			return "", err
		}
		if len(found) > 0 {
			return found[0].Name, nil
		}
	}
	return "", nil
}

// runOnly runs the benchmark of a name, and none whose name goes on from it.
func (b *Benchmark) runOnly(ctx context.Context, name string, ops int) ([]*Benchmark, error) {
	pattern := exactPattern("Benchmark" + name)
	flags := []string{"-test.run=^$", "-test.bench=" + pattern, "-test.skip=" + pattern + "/^"}
	if ops != UsualOps {
		flags = append(flags, fmt.Sprintf("-test.benchtime=%dx", ops))
	}
	binary := *b.Binary
	if b.cpu > 0 {
		binary.Flags.cpus = []int{b.cpu}
	}
	// Alone, it may wait for ever for what another benchmark would have done.
	binary.Flags.timeout = min(b.Flags.timeout, 30*time.Second+5*b.Wall)
	printed, err := binary.run(ctx, flags...)
	return b.benchmarksIn(printed), err
}
