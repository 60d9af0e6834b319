package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/safefile"
	"golang.org/x/perf/benchfmt"
)

// This file saves what the measuring commands have found.

// A resultKind is what a result file holds.
type resultKind struct {
	measure string // times or counts
	subject string // solvers or Go benchmarks
}

// The words of a resultKind.
const (
	ofTimes        = "times"
	ofCounts       = "counts"
	ofSolvers      = "solvers"
	ofGoBenchmarks = "Go benchmarks"
)

// resultFile is the kind of file that holds a command's times, or its counts.
func (o measureOptions) resultFile(measure string) fileKind {
	kind := resultKind{measure, ofSolvers}
	if o.hasGoBenchmarks() {
		kind.subject = ofGoBenchmarks
	}
	name := fmt.Sprintf("this command's kind of result file, with %s of %s", kind.measure, kind.subject)
	return fileKind{name: name, start: regexp.MustCompile(`^(go|goos): `), holds: kind.isIn}
}

func (k resultKind) isIn(input io.Reader) bool {
	data, _ := io.ReadAll(input) // what could be read is judged
	file, err := benchfile.Read(bytes.NewReader(data), "")
	if err != nil { // versus saves a file with no results where it had nothing to time
		return errors.Is(err, benchfile.ErrNoResults) && bytes.Contains(data, []byte("\n"+settings.Prefix))
	}
	found := kindOf(file.Results[0])
	// Only bench/classic measures the peak heap beside solvers' times. Its files are not ours to replace.
	isClassicRun := found == resultKind{ofTimes, ofSolvers} && benchfile.Values(file.Results, benchfile.Peak) != nil
	return found == k && !isClassicRun
}

func kindOf(result *benchfmt.Result) resultKind {
	kind := resultKind{ofTimes, ofGoBenchmarks}
	if result.GetConfig("counts") != "" {
		kind.measure = ofCounts
	}
	isFromBenchFlag := result.GetConfig("build") != "" && result.GetConfig("seed") == "" // which may run the lab's benchmarks too
	if bytes.Contains(result.Name, []byte("/impl=")) && !isFromBenchFlag {
		kind.subject = ofSolvers
	}
	return kind
}

// saveResults writes results with their settings, unless path is empty. Part of a run never replaces a file.
func (a *app) saveResults(path string, file *benchfile.File, values settings.Values) error {
	if path == "" {
		return nil
	}
	if file.Incomplete != "" {
		path = a.unusedName(path)
	}
	return a.save(path, file.Format(values))
}

// unusedName returns where to save part of a run.
func (a *app) unusedName(out string) string {
	extension := filepath.Ext(out)
	path := out
	for n := 1; safefile.WouldReplace(path); n++ {
		path = fmt.Sprintf("%s.interrupted-%d%s", strings.TrimSuffix(out, extension), n, extension)
	}
	if path != out {
		a.warn(fmt.Sprintf("%s is left as it was, and the samples so far go to %s", out, path))
	}
	return path
}

// saveWrongGrid saves the grid of a wrong answer in a new file, and adds where to the failure that reported it.
func (a *app) saveWrongGrid(wrong *workload.WrongAnswer, failure error) error {
	defer a.delayExit()()
	path, err := writeNewGridFile(wrong.Grids[wrong.Index])
	if err != nil {
		return fmt.Errorf("%w; saving the grid failed: %v", failure, err)
	}
	return fmt.Errorf("%w; the grid is saved in %s", failure, path)
}

// writeNewGridFile writes in the current folder, or failing that among the temporary files.
func writeNewGridFile(g grid.Grid) (path string, err error) {
	const name = "wrong-answer-*.txt"
	file, err := os.CreateTemp(".", name)
	if err != nil {
		file, err = os.CreateTemp("", name)
	}
	if err != nil {
		return "", err
	}
	writeErr := gridio.WriteAll(file, usualFormat(grid.ProblemOf(g)), g)
	if err := errors.Join(writeErr, file.Close()); err != nil {
		os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}
