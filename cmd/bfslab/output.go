package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bfslab/bfslab/grid/gridio"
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
	holdsGrids := func(file io.Reader) bool {
		_, err := gridio.ReadAll(file, gridio.Options{Format: format})
		return err == nil
	}
	return fileKind{name: fmt.Sprintf("a file of %s grids", format), start: regexp.MustCompile(`^\d`), holds: holdsGrids}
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
	if slices.ContainsFunc(inputs, func(input string) bool { return a.isSameFile(input, out) }) {
		return fmt.Errorf("writing %s would overwrite the input; choose another name", out)
	}
	if a.streamAt(out) != nil {
		return nil
	}
	defer a.delayExit()()
	if err := safefile.Check(out); err != nil {
		return err
	}
	if safefile.WouldReplace(out) && !kind.isKindOf(out) {
		return fmt.Errorf("%s exists and is not %s, so it is left alone; choose another name, or remove it", out, kind.name)
	}
	return nil
}

// isSameFile reports whether an input, which may be "-", is the ordinary file at the path out.
func (a *app) isSameFile(input, out string) bool {
	outInfo, _ := os.Stat(out) // a file that is not there is the same as no other
	inputInfo, _ := os.Stat(input)
	if stdin, ok := a.stdin.(*os.File); ok && input == "-" {
		inputInfo, _ = stdin.Stat()
	}
	return os.SameFile(inputInfo, outInfo) && outInfo.Mode().IsRegular()
}

// prepareOutput is checkOutput for a file whose folder may have to be made.
func (a *app) prepareOutput(out string, kind fileKind, inputs ...string) error {
	if err := os.MkdirAll(filepath.Dir(out), 0o777); err != nil {
		return fmt.Errorf("--out needs a folder: %w", err)
	}
	return a.checkOutput(out, kind, inputs...)
}

// save writes a file. Where that is our own output it goes through the same
// stream, in order, and so follows what a log holds already.
func (a *app) save(path string, data []byte) error {
	if stream := a.streamAt(path); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	defer a.delayExit()()
	return safefile.Write(path, data)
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
