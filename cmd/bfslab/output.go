package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/safefile"
)

// A fileKind is what a command writes. As go build -o does, a command replaces only a file of that kind.
type fileKind struct {
	name  string
	start *regexp.Regexp       // matches the first kilobyte
	holds func(io.Reader) bool // tests the whole file, if it is set
}

var (
	reportFile  = fileKind{name: "a bfslab report", start: regexp.MustCompile(`(?s)^\s*<!DOCTYPE html>.*<title>bfslab report`)}
	pictureFile = fileKind{name: "a PNG or GIF picture", start: regexp.MustCompile(`^(.PNG\r\n|GIF8[79]a)`)}
	profileFile = fileKind{name: "a profile or a trace", start: regexp.MustCompile(`^(\x1f.\x08|go 1\.\d+ trace)`)} // a profile is gzipped
)

// gridFile is the kind of file that holds grids in a format.
func gridFile(format gridio.Format) fileKind {
	return fileKind{fmt.Sprintf("a file of %s grids", format), regexp.MustCompile(`^\d`), func(file io.Reader) bool {
		_, err := gridio.ReadAll(file, gridio.Options{Format: format})
		return err == nil
	}}
}

// resultFile is the kind of file that holds times or counts, of solvers or of other benchmarks.
func resultFile(isCounts, isOfSolvers bool) fileKind {
	name := "this command's kind of result file, with " + map[bool]string{false: "times", true: "counts"}[isCounts] +
		" of " + map[bool]string{false: "Go benchmarks", true: "solvers"}[isOfSolvers]
	return fileKind{name, regexp.MustCompile(`^(go|goos): `), func(file io.Reader) bool {
		data, _ := io.ReadAll(file) // what could be read is judged
		old, err := benchfile.Read(bytes.NewReader(data), "")
		if err != nil { // versus saves a file with no results where it had nothing to time
			return errors.Is(err, benchfile.ErrNoResults) && bytes.Contains(data, []byte("\n"+settings.Prefix))
		}
		if isOfSolvers && !isCounts && benchfile.Values(old.Results, benchfile.Peak) != nil {
			return false // it is a run of bench/classic, which measures the peak heap too
		}
		first := old.Results[0]
		isFromBenchFlag := first.GetConfig("build") != "" && first.GetConfig("seed") == "" // which may run the lab's benchmarks too
		return isCounts == (first.GetConfig("counts") != "") && isOfSolvers == (bytes.Contains(first.Name, []byte("/impl=")) && !isFromBenchFlag)
	}}
}

func (k fileKind) isKindOf(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	reader := bufio.NewReader(file)
	start, _ := reader.Peek(1 << 10) // a shorter file is no error
	return k.start.Match(start) && (k.holds == nil || k.holds(reader))
}

// checkOutput refuses an output file that cannot be written, is also an input, or is of another kind.
func (a *app) checkOutput(out string, kind fileKind, inputs ...string) error {
	if out == "" {
		return nil
	}
	existing, _ := os.Stat(out)
	for _, path := range inputs {
		input, _ := os.Stat(path)
		if stdin, ok := a.stdin.(*os.File); ok && path == "-" {
			input, _ = stdin.Stat()
		}
		if os.SameFile(input, existing) && existing.Mode().IsRegular() {
			return fmt.Errorf("writing %s would overwrite the input; choose another name", out)
		}
	}
	if a.streamAt(out) != nil {
		return nil
	}
	if err := a.finishBeforeExit(func() error { return safefile.Check(out) }); err != nil {
		return err
	}
	if safefile.WouldReplace(out) && !kind.isKindOf(out) {
		return fmt.Errorf("%s exists and is not %s, so it is left alone; choose another name, or remove it", out, kind.name)
	}
	return nil
}

// save writes a file. Where that is our own output it goes through the same
// stream, in order, and so follows what a log holds already.
func (a *app) save(path string, data []byte) error {
	if stream := a.streamAt(path); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	return a.finishBeforeExit(func() error { return safefile.Write(path, data) })
}

func (a *app) streamAt(path string) io.Writer {
	target, _ := os.Stat(path)
	for _, stream := range []io.Writer{a.stdout, a.stderr} {
		if file, ok := stream.(*os.File); ok {
			if info, _ := file.Stat(); os.SameFile(info, target) {
				return file
			}
		}
	}
	return nil
}
