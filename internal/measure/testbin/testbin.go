// Package testbin runs the benchmarks of any Go package, in the binary that go test -c makes.
//
// An ordinary run is the binary with the user's pattern and flags, for go test's usual time. Only
// such a run is sure to measure what the benchmark's author meant: an op may depend on how many
// came before it, or on other benchmarks. A run alone has one benchmark, for a fixed number of ops.
package testbin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/measure/child"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/settings"
	"golang.org/x/perf/benchfmt"
)

// A Binary is one package's test binary.
type Binary struct {
	Owner, Hint  string // for messages: whose it is, and what may explain a failure
	Package, Dir string
	Command, Env []string
	Flags        Flags
	// Link builds the binary again in another layout, and returns its path.
	Link func(ctx context.Context, layout int) (string, error)
	// TimeoutFactor is how many times longer than usual it may take, if not 0.
	TimeoutFactor int

	Wall  time.Duration // of its first ordinary run
	units benchfmt.UnitMetadataMap
}

// Procs returns the values of GOMAXPROCS at which go test runs each benchmark.
func (b *Binary) Procs() []string {
	usual := settings.Procs(settings.Getenv(b.Env, "GOMAXPROCS"))
	list := cmp.Or(b.Flags.value("cpu"), fmt.Sprint(usual))
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}

// Run makes an ordinary run of the binary at a path, and returns a Benchmark for each result.
func (b Binary) Run(ctx context.Context, path string) ([]*Benchmark, error) {
	b.Command = []string{path}
	benchmarks, _, err := b.run(ctx)
	return benchmarks, err
}

// run runs the binary with some flags that override the user's. It also returns all that was printed.
func (b *Binary) run(ctx context.Context, overrides ...string) (benchmarks []*Benchmark, output string, err error) {
	output, err = b.execute(ctx, slices.Concat(b.Flags.known, overrides, b.Flags.others))
	if ctx.Err() != nil {
		return nil, "", ctx.Err()
	}
	var file *results.File
	if err == nil {
		file, err = results.Read(strings.NewReader(output), "its output")
	}
	if errors.Is(err, results.ErrNoResults) {
		return nil, output, nil
	}
	if err != nil {
		return nil, output, fmt.Errorf("%s: the benchmarks of %s failed: %v%s: %w",
			b.Owner, b.Package, err, b.Hint, &child.ToolError{Output: lastBenchmark(output)})
	}
	b.units = file.Units
	for _, result := range file.Results {
		benchmarks = append(benchmarks, b.newBenchmark(result))
	}
	return benchmarks, output, nil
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
	output := &watcher{started: map[string]bool{}, limit: limit, stop: stop, timer: time.AfterFunc(limit, func() { stop(hung) })}
	defer output.timer.Stop()
	cmd := child.Command(ctx, b.Command[0], slices.Concat(b.Command[1:], flags)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.Dir, output, output
	cmd.Env = append(cmd.Environ(), b.Env...)
	err := cmd.Run()
	return string(output.text), cmp.Or(context.Cause(ctx), err)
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
