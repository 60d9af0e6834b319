package main

import (
	"errors"
	"fmt"

	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// measureOptions say what bench, versus, count or profile measures.
type measureOptions struct {
	workloads workloadOptions
	// With --bench, the benchmarks of some packages take the place of the workloads.
	goTest   build.BenchCommand
	revision string                // of the old side
	env      oldnew.Pair[[]string] // each side's environment variables
	layout   int                   // of the first programs that are built
}

func (o measureOptions) hasGoBenchmarks() bool { return o.goTest.Pattern != "" }

// addBenchFlag adds --bench. The command's arguments are then its packages and test flags.
func (o *measureOptions) addBenchFlag(flags *pflag.FlagSet) {
	flags.StringVar(&o.goTest.Pattern, "bench", "", "in place of solvers, the Go benchmarks that match `REGEXP`, in the given packages (default: .)")
}

func (o *measureOptions) addSameTestsFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&o.goTest.SameTests, "same-tests", false, "with --bench, give the old side the working tree's _test.go files and testdata")
}

// takeArgs takes and checks the arguments of a command that has --bench.
func (o *measureOptions) takeArgs(cmd *cobra.Command, args []string) error {
	o.goTest.Packages = args
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		o.goTest.Packages = args[:dash]
		o.goTest.Flags = args[dash:]
	}
	if o.hasGoBenchmarks() {
		return o.checkGoBenchmarks(cmd.Flags())
	}
	switch {
	case cmd.Flags().Changed("bench"):
		return errors.New("--bench: the pattern is empty; a dot matches all")
	case o.goTest.SameTests:
		return errors.New("--same-tests needs --bench; the lab's solvers get the same grids on both sides anyway")
	case len(args) > 0:
		return fmt.Errorf("the argument %q needs --bench; a solver's package is given with --impl", args[0])
	}
	return o.workloads.check(cmd.Flags())
}

func (o measureOptions) checkGoBenchmarks(flags *pflag.FlagSet) error {
	if len(o.goTest.Packages) == 0 && isPackagePattern(o.goTest.Pattern) {
		return fmt.Errorf("%s names packages, and --bench needs a pattern first; a dot matches all: --bench . %[1]s", o.goTest.Pattern)
	}
	for _, name := range workloadFlags {
		if flags.Changed(name) {
			return fmt.Errorf("--%s is for the lab's solvers, and cannot go with --bench", name)
		}
	}
	return nil
}
