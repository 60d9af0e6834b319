package main

import (
	"io"
	"os"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/benchfile"
)

// An input is a file that is open for reading, or standard input.
type input struct {
	reader  io.Reader
	options gridio.Options // with its name for messages
	close   func() error
}

// open opens path, or standard input for "-". If it holds grids, they are in a format, or with "" in any.
func (a *app) open(path string, format gridio.Format) (input, error) {
	options := gridio.Options{Name: path, Format: format, Warn: a.warn}
	if path == "-" {
		options.Name = "standard input"
		return input{reader: a.stdin, options: options, close: func() error { return nil }}, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return input{}, err
	}
	return input{reader: file, options: options, close: file.Close}, nil
}

func (a *app) readGrids(path string, format gridio.Format) ([]grid.Grid, error) {
	input, err := a.open(path, format)
	if err != nil {
		return nil, err
	}
	defer input.close()
	return gridio.ReadAll(input.reader, input.options)
}

func (a *app) loadResults(paths []string) (files []*benchfile.File, err error) {
	for _, path := range paths {
		input, err := a.open(path, "")
		if err != nil {
			return nil, err
		}
		file, err := benchfile.Read(input.reader, input.options.Name)
		input.close()
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
