package main

import (
	"fmt"
	"io"
	"os"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/safefile"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/results"
)

// withInput opens path, or standard input for "-", and hands it to use.
func (a *app) withInput(path string, format gridio.Format, use func(io.Reader, gridio.Options) error) error {
	options := gridio.Options{Name: path, Format: format, Warn: a.warn}
	if path == "-" {
		options.Name = "standard input"
		return use(a.stdin, options)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(file, options)
}

func (a *app) readGrids(path string, format gridio.Format) (grids []grid.Grid, err error) {
	err = a.withInput(path, format, func(input io.Reader, options gridio.Options) error {
		grids, err = gridio.ReadAll(input, options)
		return err
	})
	return grids, err
}

func (a *app) loadResults(paths []string) (files []*results.File, err error) {
	for _, path := range paths {
		err := a.withInput(path, "", func(input io.Reader, options gridio.Options) error {
			file, err := results.Read(input, options.Name)
			files = append(files, file)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// checkOutput refuses an output file that cannot be written, or is also an input.
func (a *app) checkOutput(out string, inputs ...string) error {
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
	return a.finishBeforeExit(func() error { return safefile.Check(out) })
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
