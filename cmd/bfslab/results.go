package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"

	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/workload"
)

// saveResults writes a file of results, unless path is empty. Its settings are all of those given.
func (a *app) saveResults(path string, file *results.File, all ...settings.Values) error {
	if path == "" {
		return nil
	}
	values := settings.Values{}
	for _, some := range all {
		maps.Copy(values, some)
	}
	return a.save(path, file.Format(values))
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

// saveWrongGrid saves the grid of a wrong answer in a new file, and adds where to the error.
func saveWrongGrid(failure error) error {
	wrong, ok := errors.AsType[*workload.WrongAnswer](failure)
	if !ok {
		return failure
	}
	format, _ := new(formatFlag).of(wrong.Problem)
	file, err := os.CreateTemp(".", "wrong-answer-*.txt")
	if err != nil {
		file, err = os.CreateTemp("", "wrong-answer-*.txt")
	}
	if err == nil {
		err = errors.Join(gridio.WriteAll(file, format, wrong.Grids[wrong.Index]), file.Close())
		if err == nil {
			return fmt.Errorf("%w; the grid is saved in %s", failure, file.Name())
		}
		os.Remove(file.Name())
	}
	return fmt.Errorf("%w; saving the grid failed: %v", failure, err)
}
