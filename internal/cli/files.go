package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/compare"
	"github.com/bfslab/bfslab/internal/safefile"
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

func printJSON[T listing | compare.Outcome](a *app, value *T) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// checkOutput refuses an output file that cannot be written, or is also an input.
func checkOutput(out string, inputs ...string) error {
	if out == "" {
		return nil
	}
	existing, _ := os.Stat(out)
	for _, path := range inputs {
		if input, err := os.Stat(path); err == nil && existing != nil && os.SameFile(input, existing) {
			return fmt.Errorf("writing %s would overwrite the input; choose another name", out)
		}
	}
	return safefile.Check(out)
}
