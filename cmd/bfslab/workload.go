package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/spf13/cobra"
)

// workloadFlags choose what the measuring commands run.
type workloadFlags struct {
	problems        []string
	format          formatFlag
	impls, families []string
	sizes           []string
	cold            bool
	seed            uint64
	inputs          []string

	// With --bench, the benchmarks of some packages take the place of all that.
	goTest build.BenchCommand
}

// all stands for every solver or family.
const all = client.All

func (w *workloadFlags) register(cmd *cobra.Command, impls, families []string, size string) {
	flags := cmd.Flags()
	flags.StringSliceVar(&w.problems, "problem", nil, "only this problem: `fire|doors` (default: both)")
	flags.StringSliceVar(&w.impls, "impl", impls, "the solvers `A,B`, or all; a name with a slash is a Go package with a type Solver")
	flags.StringSliceVar(&w.families, "family", families, "the families `A,B`, or all; also walls00 to walls40, and scenes such as dense-near")
	flags.StringSliceVar(&w.sizes, "size", []string{size}, "the grids' sides `N,N`, each N or ROWSxCOLS")
	flags.BoolVar(&w.cold, "cold", false, "use a new solver for each grid, so that no buffer is reused")
	flags.Uint64Var(&w.seed, "seed", workload.DefaultSeed, "the seed `N` of the grids")
	pathsFlag(cmd, &w.inputs, "input", "use the grids, or the Moving AI map, in `FILE`; may be repeated")
	w.format.forReading(cmd)
}

// registerGoBenchFlag adds --bench, and the packages and test flags that may follow it.
func (w *workloadFlags) registerGoBenchFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&w.goTest.Pattern, "bench", "",
		"in place of solvers, the Go benchmarks that match `REGEXP`, in the given packages (default: .)")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		w.goTest.Packages = args
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			w.goTest.Packages, w.goTest.Flags = args[:dash], args[dash:]
		}
		switch {
		case w.goTest.Pattern == "" && cmd.Flags().Changed("bench"):
			return errors.New("--bench: the pattern is empty; a dot matches all")
		case w.goTest.Pattern == "" && w.goTest.SameTests:
			return errors.New("--same-tests needs --bench; the lab's solvers get the same grids on both sides anyway")
		case len(w.goTest.Packages) == 0 && isPackagePattern(w.goTest.Pattern):
			return fmt.Errorf("%s names packages, and --bench needs a pattern first; a dot matches all: --bench . %[1]s", w.goTest.Pattern)
		case w.goTest.Pattern == "" && len(args) > 0:
			return fmt.Errorf("the argument %q needs --bench; a solver's package is given with --impl", args[0])
		}
		for _, name := range []string{"problem", "impl", "family", "size", "cold", "seed", "input", "format"} {
			if w.goTest.Pattern != "" && cmd.Flags().Changed(name) {
				return fmt.Errorf("--%s is for the lab's solvers, and cannot go with --bench", name)
			}
		}
		return nil
	}
}

func (w *workloadFlags) registerSameTestsFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&w.goTest.SameTests, "same-tests", false, "with --bench, give the old side the working tree's _test.go files and testdata")
}

func (w *workloadFlags) solverNames() []string {
	if len(w.impls) == 0 {
		return []string{all}
	}
	return distinct(w.impls)
}

func distinct[T comparable](list []T) []T { return benchfile.AppendNew(nil, list...) }

// workloads returns the workloads that the flags name.
func (w *workloadFlags) workloads(a *app, cmd *cobra.Command) (specs []workload.Spec, err error) {
	var problems []grid.Problem
	for _, name := range distinct(w.problems) {
		problem := choice[grid.Problem]{allowed: workload.Problems}
		if err := problem.Set(name); err != nil {
			return nil, fmt.Errorf("unknown problem %q: %w", name, err)
		}
		problems = append(problems, problem.value)
	}
	if problems == nil {
		problems = workload.Problems
	}
	switch {
	case w.inputs == nil:
		specs, err = w.generated(problems)
	case cmd.Flags().Changed("family") || cmd.Flags().Changed("size"):
		err = errors.New("--input gives the grids; leave out --family and --size")
	default:
		specs, err = w.fromFiles(a, problems)
	}
	for i := range specs {
		specs[i].Cold = w.cold
	}
	return specs, err
}

func (w *workloadFlags) fromFiles(a *app, problems []grid.Problem) (specs []workload.Spec, err error) {
	for _, path := range w.inputs {
		grids, err := a.readGrids(path, w.format.Format)
		if err != nil {
			return nil, err
		}
		found, err := workload.FromFile(path, grids, problems, w.seed)
		if err != nil {
			return nil, err
		}
		for _, spec := range found {
			// Files of one name in two folders must not be pooled.
			spec.Family = workload.UniqueName(spec.Family, func(family string) bool {
				return slices.ContainsFunc(specs, func(s workload.Spec) bool {
					return s.Family == family && s.Problem == spec.Problem && s.Size == spec.Size
				})
			})
			specs = append(specs, spec)
		}
	}
	return specs, nil
}

// generated leaves out a stress family where its problem is not the one in
// hand, but refuses one that fits none of problems.
func (w *workloadFlags) generated(problems []grid.Problem) (specs []workload.Spec, err error) {
	var names []string
	var sizes []workload.Size
	for _, family := range gen.Families() {
		fits := slices.Contains(problems, family.Problems[0]) || !family.Stress
		if fits && (len(w.families) == 0 || slices.Contains(w.families, all)) {
			names = append(names, family.Name)
		}
	}
	for _, name := range w.families {
		if name != all {
			names = append(names, familyName(name))
		}
	}
	for _, text := range w.sizes {
		size, err := workload.ParseSize(text)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, size)
	}
	if len(sizes) == 0 {
		return nil, errors.New("--size is empty")
	}
	for _, name := range distinct(names) {
		for _, size := range distinct(sizes) {
			var refusals []error
			for _, problem := range problems {
				spec, err := workload.Generated(problem, name, size, w.seed)
				if err != nil {
					refusals = append(refusals, err)
				} else {
					specs = append(specs, spec)
				}
			}
			if len(refusals) == len(problems) {
				return nil, refusals[0]
			}
		}
	}
	slices.SortStableFunc(specs, func(a, b workload.Spec) int {
		return slices.Index(problems, a.Problem) - slices.Index(problems, b.Problem)
	})
	return specs, nil
}

// familyName reads walls5 as walls05, with or without a scene after it.
func familyName(typed string) string {
	terrain, _, _ := strings.Cut(typed, "-")
	if percent := workload.WallPercent(terrain); percent >= 0 {
		return fmt.Sprintf("walls%02d%s", percent, typed[len(terrain):])
	}
	return typed
}
