package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/workload"
	"github.com/spf13/cobra"
)

// workloadFlags choose what bench and profile run.
type workloadFlags struct {
	problem         problemFlag
	format          formatFlag
	impls, families []string
	sizes           []int
	seed            uint64
	input           string
}

// all stands for every solver or family.
const all = "all"

func (w *workloadFlags) register(cmd *cobra.Command, impls, families []string) {
	flags := cmd.Flags()
	flags.Var(&w.problem, "problem", "only this problem (default: both)")
	flags.StringSliceVar(&w.impls, "impl", impls, "the solvers `A,B`, or all")
	flags.StringSliceVar(&w.families, "family", families, "the families `A,B`, or all")
	flags.IntSliceVar(&w.sizes, "size", []int{1000}, "the grids' sides `N,N`")
	flags.Uint64Var(&w.seed, "seed", workload.DefaultSeed, "the seed `N` of the grids")
	flags.StringVar(&w.input, "input", "", "use the grids, or the Moving AI map, in `FILE`")
	w.format.forReading(cmd)
}

func (w *workloadFlags) contestants() ([]workload.Contestant, error) {
	if len(w.impls) == 0 || slices.Contains(w.impls, all) {
		return workload.Ladder(), nil
	}
	return workload.Contestants(distinct(w.impls))
}

func distinct[T comparable](list []T) (once []T) {
	for _, item := range list {
		if !slices.Contains(once, item) {
			once = append(once, item)
		}
	}
	return once
}

func (w *workloadFlags) specs(a *app, cmd *cobra.Command) ([]workload.Spec, error) {
	problems := workload.Problems
	if w.problem.Problem != "" {
		problems = []grid.Problem{w.problem.Problem}
	}
	if w.input == "" {
		return w.generated(problems)
	}
	if cmd.Flags().Changed("family") || cmd.Flags().Changed("size") {
		return nil, fmt.Errorf("--input gives the grids; leave out --family and --size")
	}
	grids, err := a.readGrids(w.input, w.format.Format)
	if err != nil {
		return nil, err
	}
	return workload.FromFile(w.input, grids, problems, w.seed)
}

// generated leaves out a stress family where its problem is not the one in
// hand, but refuses one that fits none of problems.
func (w *workloadFlags) generated(problems []grid.Problem) (specs []workload.Spec, err error) {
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
				spec, err := workload.Generated(problem, name, size, w.seed)
				if err != nil {
					return nil, err
				}
				specs = append(specs, spec)
			}
		}
	}
	return specs, nil
}
