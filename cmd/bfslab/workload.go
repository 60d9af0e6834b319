package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/spf13/cobra"
)

// workloadFlags choose what bench and profile run.
type workloadFlags struct {
	problems        []string
	format          formatFlag
	impls, families []string
	sizes           []int
	seed            uint64
	inputs          pathsValue
}

// all stands for every solver or family.
const all = worker.All

func (w *workloadFlags) register(cmd *cobra.Command, impls, families []string, size int) {
	flags := cmd.Flags()
	flags.StringSliceVar(&w.problems, "problem", nil, "only this problem: `fire|doors` (default: both)")
	flags.StringSliceVar(&w.impls, "impl", impls, "the solvers `A,B`, or all")
	flags.StringSliceVar(&w.families, "family", families, "the families `A,B`, or all")
	flags.IntSliceVar(&w.sizes, "size", []int{size}, "the grids' sides `N,N`")
	flags.Uint64Var(&w.seed, "seed", measure.DefaultSeed, "the seed `N` of the grids")
	flags.Var(&w.inputs, "input", "use the grids, or the Moving AI map, in `FILE`; may be repeated")
	w.format.forReading(cmd)
}

func (w *workloadFlags) chosen() []string {
	if len(w.impls) == 0 {
		return []string{all}
	}
	return distinct(w.impls)
}

// withSource gives use the working tree as a source of workers, and then removes all that they needed.
func (a *app) withSource(use func(*worker.Source) error) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	return a.tidily(func() error {
		scratch, err := os.MkdirTemp("", "bfslab-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		if scratch, err = filepath.Abs(scratch); err != nil {
			return err
		}
		return use(&worker.Source{Name: "the working tree", Dir: dir, Commit: cmp.Or(measure.CheckedOut(), "unknown"), Scratch: scratch})
	})
}

func (w *workloadFlags) contestants() ([]measure.Contestant, error) {
	if len(w.impls) == 0 || slices.Contains(w.impls, all) {
		return measure.Ladder(), nil
	}
	return measure.Contestants(distinct(w.impls))
}

func distinct[T comparable](list []T) (once []T) {
	for _, item := range list {
		if !slices.Contains(once, item) {
			once = append(once, item)
		}
	}
	return once
}

func (w *workloadFlags) specs(a *app, cmd *cobra.Command) ([]measure.Spec, error) {
	var problems []grid.Problem
	for _, name := range distinct(w.problems) {
		var problem problemFlag
		if err := problem.Set(name); err != nil {
			return nil, fmt.Errorf("unknown problem %q; %w", name, err)
		}
		problems = append(problems, problem.Problem)
	}
	if problems == nil {
		problems = measure.Problems
	}
	if w.inputs == nil {
		return w.generated(problems)
	}
	if cmd.Flags().Changed("family") || cmd.Flags().Changed("size") {
		return nil, fmt.Errorf("--input gives the grids; leave out --family and --size")
	}
	var specs []measure.Spec
	for _, path := range w.inputs {
		grids, err := a.readGrids(path, w.format.Format)
		if err != nil {
			return nil, err
		}
		found, err := measure.FromFile(path, grids, problems, w.seed)
		if err != nil {
			return nil, err
		}
		for _, spec := range found {
			// Files of one name in two folders must not be pooled.
			for n, name := 2, spec.Family; slices.ContainsFunc(specs, func(s measure.Spec) bool { return s.Name("") == spec.Name("") }); n++ {
				spec.Family = fmt.Sprint(name, "_", n)
			}
			specs = append(specs, spec)
		}
	}
	return specs, nil
}

// generated leaves out a stress family where its problem is not the one in
// hand, but refuses one that fits none of problems.
func (w *workloadFlags) generated(problems []grid.Problem) (specs []measure.Spec, err error) {
	names, everyFamily := distinct(w.families), len(w.families) == 0 || slices.Contains(w.families, all)
	var known []string
	has := map[[2]string]bool{}
	for _, family := range gen.Families() {
		for _, problem := range problems {
			if slices.Contains(family.Problems, problem) {
				has[[2]string{family.Name, string(problem)}], known = true, append(known, family.Name)
			}
		}
	}
	if known = distinct(known); everyFamily {
		names = known
	}
	for _, problem := range problems {
		for _, name := range names {
			if !slices.Contains(known, name) {
				return nil, fmt.Errorf("unknown family %q for %s; the families are %s", name, strings.Trim(fmt.Sprint(problems), "[]"), strings.Join(known, ", "))
			} else if !has[[2]string{name, string(problem)}] {
				continue
			}
			for _, size := range distinct(w.sizes) {
				spec, err := measure.Generated(problem, name, size, w.seed)
				if err != nil {
					return nil, err
				}
				specs = append(specs, spec)
			}
		}
	}
	return specs, nil
}
