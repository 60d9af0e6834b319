// Package testbin runs the benchmarks of any Go package, in the binary that go test -c makes.
package testbin

import (
	"bytes"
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

// Timeout is how long one benchmark may run, unless GOFLAGS has a -timeout. go test has no limit for benchmarks.
const Timeout = time.Minute

// A Binary is one package's test binary.
type Binary struct {
	Owner, Hint  string // for messages: whose it is, and what may explain a failure
	Package, Dir string
	Command, Env []string
	Scratch      string // for its temporary files
	Timeout      time.Duration
}

// run returns the results, which are under the binary's pkg and no other configuration.
func (b Binary) run(ctx context.Context, pattern string, ops int, flags ...string) (*results.File, string, error) {
	procs := settings.Procs(settings.Getenv(b.Env, "GOMAXPROCS"))
	output, err := b.execute(ctx, append(flags, "-test.run=^$", "-test.paniconexit0", "-test.benchmem",
		"-test.bench="+pattern, fmt.Sprintf("-test.benchtime=%dx", ops), fmt.Sprint("-test.cpu=", procs)))
	if ctx.Err() != nil {
		return nil, "", ctx.Err()
	}
	var file *results.File
	if err == nil {
		file, err = results.Read(strings.NewReader(output), "its output")
	}
	if errors.Is(err, results.ErrNoResults) {
		return new(results.File), output, nil
	}
	if err != nil {
		return nil, "", fmt.Errorf("%s: the benchmarks of %s failed: %v%s: %w",
			b.Owner, b.Package, err, b.Hint, &child.ToolError{Output: lastBenchmark(output)})
	}
	for _, result := range file.Results {
		result.Name = bytes.TrimSuffix(result.Name, []byte(settings.ProcsSuffix(procs)))
		*result = benchfmt.Result{Name: result.Name, Iters: result.Iters, Values: result.Values}
		results.SetPackage(result, b.Package)
	}
	return file, output, nil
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
func (b Binary) execute(ctx context.Context, flags []string) (string, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	hung := fmt.Errorf("one has not ended after %v; if it is only slow, set GOFLAGS=-timeout=10m", b.Timeout)
	output := &watcher{started: map[string]bool{}, limit: b.Timeout, stop: stop, timer: time.AfterFunc(b.Timeout, func() { stop(hung) })}
	defer output.timer.Stop()
	cmd := child.Command(ctx, b.Command[0], slices.Concat(b.Command[1:], flags)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.Dir, output, output
	cmd.Env = slices.Concat(cmd.Environ(), []string{"TMPDIR=" + b.Scratch}, b.Env)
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
