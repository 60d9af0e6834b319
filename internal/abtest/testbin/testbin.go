// Package testbin runs the benchmarks of any Go package, in the binary that go test -c makes.
//
// An ordinary run is the binary with the user's pattern and flags, for go test's usual time. Only
// such a run is sure to measure what the benchmark's author meant: an op may depend on how many
// came before it, or on other benchmarks. A run alone has one benchmark, for a fixed number of ops.
//
// [ParseFlags] takes the user's flags as go test would, and refuses those that cannot be honoured (flags.go).
// [NewSuites] makes the first ordinary run of each [Binary], which shows its benchmarks (suite.go).
// A [Benchmark] can then be run again, with the others or alone, in any build of its binary (benchmark.go).
//
// A binary runs as go test would run it: in its package's folder, with the same environment. Each benchmark
// has a time limit of its own. A benchmark can print anything, and a binary can exit with status 0 after a
// failure, so the output goes through package benchfile's parser.
package testbin

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/child"
	"github.com/bfslab/bfslab/internal/benchfile"
	"golang.org/x/perf/benchfmt"
)

// A Binary is one package's test binary.
type Binary struct {
	Owner, Hint  string // for messages: whose it is, and what may explain a failure
	Package, Dir string
	Command      []string
	Env          []string // the whole environment; nil stands for ours
	Flags        Flags
	// Link builds the binary again in another layout, and returns its path.
	Link func(ctx context.Context, layout int) (string, error)
	// TimeoutFactor is how many times longer than usual it may take, if not 0.
	TimeoutFactor int

	Wall  time.Duration // of its first ordinary run
	units benchfmt.UnitMetadataMap
	procs int // its GOMAXPROCS without -cpu, as its first runs showed it. That need not be ours.
}

// Run makes an ordinary run of the binary at a path, and returns a Benchmark for each result.
func (b Binary) Run(ctx context.Context, path string) ([]*Benchmark, error) {
	b.Command = []string{path}
	printed, err := b.run(ctx)
	return b.benchmarksIn(printed), err
}

// A printout is what a run printed.
type printout struct {
	text    string
	results []printedResult
}

// A printedResult has its name as the binary printed it.
type printedResult struct {
	*benchfmt.Result
	cpu int // the value of -cpu that it ran with, or 0
}

// run runs the binary with some flags that override the user's. With an error, the printout is what came before it.
//
// Each value of -cpu gets a process of its own. Given a list, package testing would
// take the first sample of a b.Loop benchmark before it has set GOMAXPROCS.
func (b *Binary) run(ctx context.Context, overrides ...string) (printed printout, err error) {
	if b.Flags.cpus == nil {
		err = b.runProcess(ctx, 0, overrides, &printed)
		return printed, err
	}
	for _, cpu := range b.Flags.cpus {
		flags := slices.Concat(overrides, []string{fmt.Sprint("-test.cpu=", cpu)})
		if err := b.runProcess(ctx, cpu, flags, &printed); err != nil {
			return printed, err
		}
	}
	return printed, nil
}

// runProcess starts the binary once, and adds to printed.
func (b *Binary) runProcess(ctx context.Context, cpu int, overrides []string, printed *printout) error {
	output, err := b.execute(ctx, slices.Concat(b.Flags.known, overrides, b.Flags.others))
	if ctx.Err() != nil {
		return ctx.Err()
	}
	printed.text += output
	if err != nil {
		return b.failure(err, output)
	}
	file, err := benchfile.Read(strings.NewReader(output), "its output")
	if errors.Is(err, benchfile.ErrNoResults) {
		return nil
	}
	if err != nil {
		return b.failure(err, output)
	}
	b.units = file.Units
	for _, result := range file.Results {
		printed.results = append(printed.results, printedResult{result, cpu})
	}
	return nil
}

func (b *Binary) failure(cause error, output string) error {
	return fmt.Errorf("%s: the benchmarks of %s failed: %v%s: %w",
		b.Owner, b.Package, cause, b.Hint, &child.ToolError{Output: lastBenchmark(output)})
}

// lastBenchmark returns the output from the benchmark that failed, or else was the last to start.
func lastBenchmark(output string) string {
	before, report := child.CutAtFailure(output)
	lines := strings.SplitAfter(before[strings.LastIndex(before, "\nBenchmark")+1:], "\n")
	const maxBefore = 8
	if len(lines) > maxBefore {
		lines = slices.Delete(lines, 1, len(lines)-maxBefore+1)
	}
	return strings.Join(lines, "") + report
}

// execute returns all that the binary prints, in its package's folder as under go test.
func (b *Binary) execute(ctx context.Context, flags []string) (string, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	limit := b.Flags.timeout * time.Duration(max(b.TimeoutFactor, 1))
	hung := fmt.Errorf("a benchmark has not ended after %v; after --, -v names it and -timeout gives it longer", limit)
	output := &watcher{started: map[string]bool{}, limit: limit, stop: stop}
	output.timer = time.AfterFunc(limit, func() { stop(hung) })
	defer output.timer.Stop()
	cmd := child.Command(ctx, b.Command[0], slices.Concat(b.Command[1:], flags)...)
	cmd.Dir = b.Dir
	cmd.Stdout = output
	cmd.Stderr = output
	cmd.Env = b.Env
	err := cmd.Run()
	if whyStopped := context.Cause(ctx); whyStopped != nil {
		err = whyStopped
	}
	return string(output.text), err
}

// A watcher keeps a binary's output, and gives each benchmark that starts a new time limit.
type watcher struct {
	text    []byte
	started map[string]bool
	limit   time.Duration
	timer   *time.Timer
	stop    context.CancelCauseFunc
}

var nameAtLineStart = regexp.MustCompile(`(?m)^Benchmark\S*`)

func (w *watcher) Write(p []byte) (int, error) {
	if len(w.text) > 64<<20 {
		w.stop(errors.New("they printed over 64 MiB"))
		return len(p), nil
	}
	for _, name := range nameAtLineStart.FindAllString(string(p), -1) {
		if !w.started[name] {
			w.started[name] = true
			w.timer.Reset(w.limit)
		}
	}
	w.text = append(w.text, p...)
	return len(p), nil
}
