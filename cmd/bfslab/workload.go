package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/lists"
	"github.com/spf13/pflag"
)

// workloadOptions choose the solvers and the grids that a measuring command runs.
type workloadOptions struct {
	problems        []string
	format          formatFlag
	impls, families []string
	sizes           []string
	cold            bool
	seed            uint64
	inputs          []string
}

// all stands for every solver or family.
const all = client.All

// addFlags is given the command's defaults.
func (o *workloadOptions) addFlags(flags *pflag.FlagSet, impls, families []string, size string) {
	flags.StringSliceVar(&o.problems, "problem", nil, "only this problem: `fire|doors` (default: both)")
	flags.StringSliceVar(&o.impls, "impl", impls, "the solvers `A,B`, or all; a name with a slash is a Go package with a type Solver")
	flags.StringSliceVar(&o.families, "family", families, "the families `A,B`, or all; also walls00 to walls40, and scenes such as dense-near")
	flags.StringSliceVar(&o.sizes, "size", []string{size}, "the grids' sides `N,N`, each N or ROWSxCOLS")
	flags.BoolVar(&o.cold, "cold", false, "use a new solver for each grid, so that no buffer is reused")
	flags.Uint64Var(&o.seed, "seed", workload.DefaultSeed, "the seed `N` of the grids")
	pathsVar(flags, &o.inputs, "input", "use the grids, or the Moving AI map, in `FILE`; may be repeated")
	o.format.forReading(flags)
}

// workloadFlags are the names of those flags.
var workloadFlags = []string{"problem", "impl", "family", "size", "cold", "seed", "input", "format"}

func (o workloadOptions) check(flags *pflag.FlagSet) error {
	choosesGrids := flags.Changed("family") || flags.Changed("size")
	if o.inputs != nil && choosesGrids {
		return errors.New("--input gives the grids; leave out --family and --size")
	}
	return nil
}

func (o workloadOptions) solverNames() []string {
	if len(o.impls) == 0 {
		return []string{all}
	}
	return lists.Distinct(o.impls)
}

// specsOf returns the workloads that the options name.
func (a *app) specsOf(o workloadOptions) (specs []workload.Spec, err error) {
	problems, err := parseProblems(o.problems)
	if err != nil {
		return nil, err
	}
	if o.inputs == nil {
		specs, err = o.generatedSpecs(problems)
	} else {
		specs, err = a.specsFromFiles(o, problems)
	}
	if err != nil {
		return nil, err
	}
	for i := range specs {
		specs[i].Cold = o.cold
	}
	return specs, nil
}

// parseProblems takes no names for both problems.
func parseProblems(names []string) (problems []grid.Problem, err error) {
	if len(names) == 0 {
		return workload.Problems, nil
	}
	for _, name := range names {
		if !slices.Contains(workload.Problems, grid.Problem(name)) {
			return nil, fmt.Errorf("unknown problem %q: the choices are %s", name, joinWords(workload.Problems, ", "))
		}
		problems = lists.AppendNew(problems, grid.Problem(name))
	}
	return problems, nil
}

func (a *app) specsFromFiles(o workloadOptions, problems []grid.Problem) (specs []workload.Spec, err error) {
	for _, path := range o.inputs {
		grids, err := a.readGrids(path, o.format.Format)
		if err != nil {
			return nil, err
		}
		found, err := workload.FromFile(path, grids, problems, o.seed)
		if err != nil {
			return nil, err
		}
		for _, spec := range found {
			spec.Family = unusedFamily(spec, specs)
			specs = append(specs, spec)
		}
	}
	return specs, nil
}

// unusedFamily numbers a file's family if an earlier file has it: files of one name in two folders must not be pooled.
func unusedFamily(spec workload.Spec, earlier []workload.Spec) string {
	rivals := lists.Filter(earlier, func(s workload.Spec) bool { return s.Problem == spec.Problem && s.Size == spec.Size })
	isTaken := func(family string) bool {
		return slices.ContainsFunc(rivals, func(s workload.Spec) bool { return s.Family == family })
	}
	return workload.UniqueName(spec.Family, isTaken)
}

// generatedSpecs returns the workloads of the chosen families and sizes, problem by problem.
func (o workloadOptions) generatedSpecs(problems []grid.Problem) (specs []workload.Spec, err error) {
	sizes, err := parseSizes(o.sizes)
	if err != nil {
		return nil, err
	}
	for _, family := range o.familyNames(problems) {
		for _, size := range sizes {
			found, err := specsOfFamily(problems, family, size, o.seed)
			if err != nil {
				return nil, err
			}
			specs = append(specs, found...)
		}
	}
	byProblem := func(a, b workload.Spec) int {
		return slices.Index(problems, a.Problem) - slices.Index(problems, b.Problem)
	}
	slices.SortStableFunc(specs, byProblem)
	return specs, nil
}

// specsOfFamily leaves out a problem that the family lacks, as a stress family does. It refuses a family that has none of them.
func specsOfFamily(problems []grid.Problem, family string, size workload.Size, seed uint64) (specs []workload.Spec, err error) {
	var refusals []error
	for _, problem := range problems {
		spec, err := workload.Generated(problem, family, size, seed)
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		specs = append(specs, spec)
	}
	if specs == nil {
		return nil, refusals[0]
	}
	return specs, nil
}

func parseSizes(texts []string) (sizes []workload.Size, err error) {
	for _, text := range texts {
		size, err := workload.ParseSize(text)
		if err != nil {
			return nil, err
		}
		sizes = lists.AppendNew(sizes, size)
	}
	if len(sizes) == 0 {
		return nil, errors.New("--size is empty")
	}
	return sizes, nil
}

// familyNames spells all out as the families that have one of the problems.
func (o workloadOptions) familyNames(problems []grid.Problem) (names []string) {
	wantsAll := len(o.families) == 0 || slices.Contains(o.families, all)
	for _, family := range gen.Families() {
		fits := !family.Stress || slices.Contains(problems, family.Problems[0])
		if wantsAll && fits {
			names = append(names, family.Name)
		}
	}
	for _, name := range o.families {
		if name != all {
			names = lists.AppendNew(names, familyName(name))
		}
	}
	return names
}

// familyName reads walls5 as walls05, with or without a scene after it.
func familyName(typed string) string {
	terrain, _, _ := strings.Cut(typed, "-")
	if percent, ok := workload.WallPercent(terrain); ok {
		return fmt.Sprintf("walls%02d%s", percent, typed[len(terrain):])
	}
	return typed
}
