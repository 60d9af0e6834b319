package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/measure/profiles"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/spf13/cobra"
)

func (a *app) profile() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile [--mode cpu|mem|trace|counts] [--out DIR]",
		Short: "Profile solvers, and print their top functions",
		Long: `Profile solvers, each in a process of its own, into DIR/PROBLEM-FAMILY-SIZE-IMPL.

A profile leaves the making of grids out, and the solver's first, cold solve in.
A memory profile covers one pass over the workload; a CPU profile, two seconds.
Counts are those of bfslab count, simulated and line by line, for one warm pass.`,
		Example: "  bfslab profile --problem fire --impl list,slice --mode mem --out profiles",
		Args:    cobra.NoArgs,
	}
	var w workloadFlags
	w.register(cmd, []string{"list", "auto"}, []string{"dense"}, "1000")
	modeName := cmd.Flags().String("mode", "cpu", "what to record: `cpu|mem|trace|counts`")
	out := pathFlag(cmd, "out", "profiles", "the folder `DIR` for the profiles")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		mode := profiles.Mode(*modeName)
		if !slices.Contains([]profiles.Mode{profiles.CPU, profiles.Memory, profiles.Trace, profiles.Counts}, mode) {
			return fmt.Errorf("unknown mode %q; the modes are cpu, mem, trace, counts", mode)
		}
		if _, lacking := counts.Find(counts.Simulated); lacking != nil && mode == profiles.Counts {
			return lacking
		}
		if mode == profiles.Counts && !cmd.Flags().Changed("size") {
			w.sizes = []string{"100"} // the simulator is fifty times slower
		}
		specs, err := w.specs(a, cmd)
		if err != nil {
			return err
		}
		return a.withTree(func(tree *build.Tree) error {
			program, specs, err := a.openWorker(cmd.Context(), tree, w.chosen(), specs)
			if err != nil {
				return err
			}
			if err := os.MkdirAll(*out, 0o777); err != nil {
				return err
			}
			if mode == profiles.Memory {
				if err := a.print(text.PeakHeapNote + "\n"); err != nil {
					return err
				}
			}
			for _, spec := range specs {
				loaded, err := spec.Load(cmd.Context())
				if err != nil {
					return err
				}
				for _, solver := range program.Solvers(spec.Problem) {
					job := counts.Job{Program: program, Workload: loaded, Solver: solver, Scratch: tree.Scratch}
					path := filepath.Join(*out, spec.Folder(solver), mode.File())
					if err := a.profileOne(cmd.Context(), mode, job, path, w.inputs); err != nil {
						return keepGrid(err)
					}
				}
			}
			return nil
		})
	}
	return cmd
}

// profileOne takes a profile, saves it at path, and shows its top.
func (a *app) profileOne(ctx context.Context, mode profiles.Mode, job counts.Job, path string, inputs []string) error {
	file, err := profiles.Take(ctx, mode, job)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := a.checkOutput(path, inputs...); err != nil {
		return err
	}
	if err := a.save(path, file); err != nil {
		return err
	}
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if mode == profiles.Trace {
		return a.print(fmt.Sprintf("%s\nNext: go tool trace %s\n\n", text.Escape(path), text.ShellWord(path)))
	}
	p, err := profiles.Parse(file)
	if err != nil {
		return err
	}
	if mode == profiles.Counts && !p.HasLines {
		a.warn("this bfslab has no debugging information, so the profile has no lines; build it with go install or go build, not go run")
	}
	shown := text.Profile(path, p)
	if mode == profiles.Memory {
		cost, err := job.Cost(ctx)
		if err != nil {
			return err
		}
		peak, _ := cost.Value(results.Peak)
		retained, _ := cost.Value(results.Retained)
		shown = fmt.Sprintf("%s: peak heap %s, retained %s\n%s", job.Solver, text.Amount(peak, "B"), text.Amount(retained, "B"), shown)
	}
	return a.print(shown)
}
