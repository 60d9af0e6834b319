package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/lab/workload"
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

// forProblem returns the format to write a problem in.
func (f *formatFlag) forProblem(problem grid.Problem) (gridio.Format, error) {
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

// A choice is a flag's value that must be one of some words.
type choice[T ~string] struct {
	value   T
	allowed []T
}

func (c *choice[T]) String() string { return string(c.value) }

func (c *choice[T]) Type() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(c.allowed), "[]"), " ", "|")
}

func (c *choice[T]) Set(word string) error {
	if !slices.Contains(c.allowed, T(word)) {
		return fmt.Errorf("the choices are %s", strings.ReplaceAll(c.Type(), "|", ", "))
	}
	c.value = T(word)
	return nil
}

// choiceFlag adds a flag that is checked as it is parsed.
func choiceFlag[T ~string](cmd *cobra.Command, name string, value T, usage string, allowed ...T) *T {
	c := &choice[T]{value, allowed}
	cmd.Flags().Var(c, name, usage)
	return &c.value
}

func problemFlag(cmd *cobra.Command) *grid.Problem {
	problem := choiceFlag(cmd, "problem", "", "the problem (required)", workload.Problems...)
	cmd.MarkFlagRequired("problem")
	return problem
}

// pathFlag adds a flag that names one file.
func pathFlag(cmd *cobra.Command, name, value, usage string, check func(path string) error) *string {
	cmd.Flags().Func(name, usage, func(path string) error {
		if cmd.Flags().Changed(name) && path != value {
			return fmt.Errorf("it takes one name, and was given %q already", value)
		}
		value = path
		return check(path)
	})
	cmd.Flag(name).DefValue = value
	return &value
}

// outputFlag adds a flag that names a file or a folder to write.
func outputFlag(cmd *cobra.Command, name, value, usage string) *string {
	return pathFlag(cmd, name, value, usage, func(path string) error {
		switch {
		case path == "-":
			return errors.New("it needs a name, and - is none; standard output is /dev/stdout")
		case strings.HasPrefix(path, "-"):
			return fmt.Errorf("it needs a name, and %s looks like a flag; a file of that name is ./%[1]s", path)
		}
		return checkPath(path)
	})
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

// warnOnRepeat makes a singleValue of every flag that takes one value.
func (a *app) warnOnRepeat(flag *pflag.Flag) {
	if kind := flag.Value.Type(); kind != "bool" && kind != "stringArray" && !strings.HasSuffix(kind, "Slice") {
		flag.Value = singleValue{flag.Value, flag, a.warn}
	}
}

// verdictFlags say how a comparison is judged, and printed.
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
