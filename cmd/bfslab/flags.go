package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/lists"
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

func (f *formatFlag) forReading(flags *pflag.FlagSet) {
	flags.Var(f, "format", "the grids' format: uva, single, bapc, cses, poj or map (default: detect it)")
}

func (f *formatFlag) forWriting(flags *pflag.FlagSet) {
	flags.Var(f, "format", "the grids' format: uva (default), single, bapc or cses for fire; poj for doors")
}

// forProblem returns the format to write a problem in.
func (f *formatFlag) forProblem(problem grid.Problem) (gridio.Format, error) {
	switch {
	case f.Format == "":
		return usualFormat(problem), nil
	case f.Problem() != problem:
		return "", fmt.Errorf("the %s format does not hold %s grids; fire has uva, single, bapc and cses, and doors has poj", f.Format, problem)
	}
	return f.Format, nil
}

func usualFormat(problem grid.Problem) gridio.Format {
	if problem == grid.ProblemFire {
		return gridio.UVa
	}
	return gridio.POJ
}

// A choice is a flag's value that must be one of some words.
type choice[T ~string] struct {
	value   *T
	allowed []T
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return joinWords(c.allowed, "|") }

func (c choice[T]) Set(word string) error {
	if !slices.Contains(c.allowed, T(word)) {
		return fmt.Errorf("the choices are %s", joinWords(c.allowed, ", "))
	}
	*c.value = T(word)
	return nil
}

func joinWords[T ~string](words []T, separator string) string {
	var plain []string
	for _, word := range words {
		plain = append(plain, string(word))
	}
	return strings.Join(plain, separator)
}

// choiceVar adds a flag that is checked as it is parsed.
func choiceVar[T ~string](flags *pflag.FlagSet, value *T, name string, initial T, usage string, allowed ...T) {
	*value = initial
	flags.Var(choice[T]{value, allowed}, name, usage)
}

func problemVar(flags *pflag.FlagSet, problem *grid.Problem) {
	choiceVar(flags, problem, "problem", "", "the problem (required)", workload.Problems...)
	cobra.MarkFlagRequired(flags, "problem")
}

// pathVar adds a flag that names one file.
func pathVar(flags *pflag.FlagSet, path *string, name, initial, usage string, check func(path string) error) {
	*path = initial
	flags.Func(name, usage, func(given string) error {
		if flags.Changed(name) && given != *path {
			return fmt.Errorf("it takes one name, and was given %q already", *path)
		}
		*path = given
		return check(given)
	})
	flags.Lookup(name).DefValue = initial
}

// outputVar adds a flag that names a file or a folder to write.
func outputVar(flags *pflag.FlagSet, path *string, name, initial, usage string) {
	pathVar(flags, path, name, initial, usage, checkOutputPath)
}

// pathsVar adds a flag that names a file each time that it is given.
func pathsVar(flags *pflag.FlagSet, paths *[]string, name, usage string) {
	flags.Func(name, usage, func(path string) error {
		*paths = lists.AppendNew(*paths, path)
		return checkPath(path)
	})
}

func checkPath(path string) error {
	if path == "" {
		return errors.New("the name is empty")
	}
	return nil
}

func checkOutputPath(path string) error {
	switch {
	case path == "-":
		return errors.New("it needs a name, and - is none; standard output is /dev/stdout")
	case strings.HasPrefix(path, "-"):
		return fmt.Errorf("it needs a name, and %s looks like a flag; a file of that name is ./%[1]s", path)
	}
	return checkPath(path)
}

// singleValue is a flag of which the last value counts, and never in silence.
type singleValue struct {
	pflag.Value
	flag *pflag.Flag
	warn func(string)
}

func (s singleValue) Set(value string) error {
	earlier := s.String()
	if err := s.Value.Set(value); err != nil {
		return err
	}
	if s.flag.Changed && s.String() != earlier {
		s.warn(fmt.Sprintf("--%s takes one value, so %s replaces %s", s.flag.Name, s.String(), earlier))
	}
	return nil
}

// warnOnRepeat makes a singleValue of every flag that takes one value.
func (a *app) warnOnRepeat(flag *pflag.Flag) {
	kind := flag.Value.Type()
	takesMany := kind == "stringArray" || strings.HasSuffix(kind, "Slice")
	if kind != "bool" && !takesMany {
		flag.Value = singleValue{flag.Value, flag, a.warn}
	}
}
