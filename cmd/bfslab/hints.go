package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// This file explains mistakes on the command line, above all those of someone who is used to go test's.

// misplacedTestFlag explains a flag of go test's that stands before any "--", or returns nil.
// The parser would take -benchtime for a row of one-letter flags, and complain of the b.
func misplacedTestFlag(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Lookup("bench") == nil {
		return nil
	}
	if dash := slices.Index(args, "--"); dash >= 0 {
		args = args[:dash]
	}
	for _, word := range args {
		name, _, _ := strings.Cut(word, "=")
		switch {
		case name == "-bench":
			return fmt.Errorf("-bench needs two hyphens here: %s --bench PATTERN", cmd.CommandPath())
		case cmd.Flags().Lookup(strings.TrimLeft(name, "-")) != nil: // it is ours too, as --json is
		case testbin.IsBuildFlag(name):
			return fmt.Errorf("%s is a build flag; put it in GOFLAGS, as in GOFLAGS=-tags=purego", name)
		case testbin.IsTestFlag(name):
			return fmt.Errorf("%s is a flag of go test, and those go after --, as in %s --bench . ./... -- -benchtime 200ms", name, cmd.CommandPath())
		}
	}
	return nil
}

// isPackagePattern reports whether what was given to --bench names packages. As a
// pattern, ./... would match most sub-benchmarks, and of the current folder alone.
func isPackagePattern(pattern string) bool {
	if strings.HasSuffix(pattern, "/...") {
		return true
	}
	info, err := os.Stat(pattern)
	isFolder := err == nil && info.IsDir()
	return isFolder && (strings.HasPrefix(pattern, "./") || strings.HasPrefix(pattern, "../"))
}

// valueOfType says what a flag of each type takes.
var valueOfType = map[string]string{
	"int":      "a whole number",
	"uint64":   "a whole number from 0 up",
	"float64":  "a number",
	"duration": "a time with its unit, such as 3s or 500ms",
}

// explainFlag replaces the parser's own words for a value that it cannot read.
func explainFlag(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		flag := invalid.GetFlag()
		if takes, ok := valueOfType[flag.Value.Type()]; ok {
			err = fmt.Errorf("--%s takes %s, not %q", flag.Name, takes, invalid.GetValue())
		} else if flag.Value.Type() == "func" {
			err = fmt.Errorf("--%s: %w", flag.Name, invalid.Unwrap())
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}
