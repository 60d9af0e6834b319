package main

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// formatFlag is a --format that is checked as it is parsed.
type formatFlag struct{ gridio.Format }

func (f *formatFlag) String() string { return string(f.Format) }
func (f *formatFlag) Type() string   { return "FORMAT" }

func (f *formatFlag) Set(name string) (err error) {
	f.Format, err = gridio.ParseFormat(name)
	return err
}

func (f *formatFlag) forReading(cmd *cobra.Command) {
	cmd.Flags().Var(f, "format", "the grids' format: uva, single, bapc, cses, poj or map (default: detect it)")
}

func (f *formatFlag) forWriting(cmd *cobra.Command) {
	cmd.Flags().Var(f, "format", "the grids' format: uva (default), single, bapc or cses for fire; poj for doors")
}

// of returns the format to write a problem in.
func (f *formatFlag) of(problem grid.Problem) (gridio.Format, error) {
	switch {
	case f.Format == "" && problem == grid.ProblemFire:
		return gridio.UVa, nil
	case f.Format == "":
		return gridio.POJ, nil
	case f.Problem() != problem:
		return "", fmt.Errorf("the %s format does not hold %s grids; fire has uva, single, bapc and cses, and doors has poj", f.Format, problem)
	}
	return f.Format, nil
}

// problemFlag is a --problem that is checked as it is parsed.
type problemFlag struct{ grid.Problem }

func (p *problemFlag) String() string { return string(p.Problem) }
func (p *problemFlag) Type() string   { return "fire|doors" }

func (p *problemFlag) Set(name string) error {
	p.Problem = grid.Problem(name)
	if p.Problem != grid.ProblemFire && p.Problem != grid.ProblemDoors {
		return fmt.Errorf("the problems are fire and doors")
	}
	return nil
}

func (p *problemFlag) require(cmd *cobra.Command) {
	cmd.Flags().Var(p, "problem", "the problem (required)")
	cmd.MarkFlagRequired("problem")
}

// pathFlag adds a flag that names one file.
func pathFlag(cmd *cobra.Command, name, value, usage string) *string {
	cmd.Flags().Func(name, usage, func(path string) error {
		if cmd.Flags().Changed(name) && path != value {
			return fmt.Errorf("it takes one name, and was given %q already", value)
		}
		value = path
		return checkPath(path)
	})
	cmd.Flag(name).DefValue = value
	return &value
}

// pathsFlag adds a flag that names a file each time that it is given.
func pathsFlag(cmd *cobra.Command, paths *[]string, name, usage string) {
	cmd.Flags().Func(name, usage, func(path string) error {
		*paths = distinct(append(*paths, path))
		return checkPath(path)
	})
}

func checkPath(path string) error {
	if path == "" {
		return errors.New("the name is empty")
	}
	return nil
}

// singleValue is a flag of which the last value counts, and never in silence.
type singleValue struct {
	pflag.Value
	flag *pflag.Flag
	warn func(string)
}

func (s singleValue) Set(value string) error {
	earlier := s.String()
	err := s.Value.Set(value)
	if err == nil && s.flag.Changed && s.String() != earlier {
		s.warn(fmt.Sprintf("--%s takes one value, so %s replaces %s", s.flag.Name, s.String(), earlier))
	}
	return err
}

// heedRepeats makes a singleValue of every flag that takes one value.
func (a *app) heedRepeats(flag *pflag.Flag) {
	if kind := flag.Value.Type(); kind != "bool" && kind != "stringArray" && !strings.HasSuffix(kind, "Slice") {
		flag.Value = singleValue{flag.Value, flag, a.warn}
	}
}

// verdictFlags say how compare and versus judge, and how they print.
type verdictFlags struct {
	threshold      float64
	json, markdown bool
}

func (v *verdictFlags) register(cmd *cobra.Command) {
	cmd.Flags().Float64Var(&v.threshold, "threshold", 5, "the change in `PERCENT` that is still no regression")
	cmd.Flags().BoolVar(&v.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&v.markdown, "markdown", false, "print Markdown")
}

func (v *verdictFlags) check() error {
	if !(v.threshold >= 0) || math.IsInf(v.threshold, 0) {
		return errors.New("--threshold must be a percentage from 0 up")
	}
	if v.json && v.markdown {
		return errors.New("choose one of --json and --markdown")
	}
	return nil
}
