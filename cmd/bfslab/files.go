package main

import (
	"io"
	"os"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/benchfile"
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

func (a *app) loadResults(paths []string) (files []*benchfile.File, err error) {
	for _, path := range paths {
		err := a.withInput(path, "", func(input io.Reader, options gridio.Options) error {
			file, err := benchfile.Read(input, options.Name)
			files = append(files, file)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
