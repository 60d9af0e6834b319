package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	report "github.com/bfslab/bfslab/cmd/bfslab/internal/page"
	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/measure/profiles"
	measure "github.com/bfslab/bfslab/internal/workload"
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
		} else if _, lacking := counts.Find(counts.Simulated); lacking != nil && mode == profiles.Counts {
			return lacking
		} else if mode == profiles.Counts && !cmd.Flags().Changed("size") {
			w.sizes = []string{"100"} // the simulator is fifty times slower
		}
		specs, err := w.specs(a, cmd)
		if err != nil {
			return err
		}
		return a.withVenue(cmd.Context(), &w, specs, func(v *venue) error {
			if err := os.MkdirAll(*out, 0o777); err != nil {
				return err
			}
			if mode == profiles.Memory {
				if err := a.print(report.PeakHeapNote + "\n"); err != nil {
					return err
				}
			}
			for _, spec := range v.specs {
				loaded, err := spec.LoadUnless(cmd.Context())
				if err != nil {
					return err
				}
				for _, solver := range v.Solvers(spec.Problem) {
					file, err := a.takeProfile(cmd.Context(), mode, v, loaded, solver)
					if err != nil {
						return keepGrid(err)
					}
					if mode == profiles.Memory {
						if err := a.showPeak(cmd.Context(), v, loaded, solver); err != nil {
							return err
						}
					}
					path := filepath.Join(*out, profiles.Folder(spec, solver), mode.File())
					if err := a.saveProfile(mode, path, file, w.inputs); err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	return cmd
}

// takeProfile uses a worker for every solver, which can be stopped at once and
// starts with a heap of its own.
func (a *app) takeProfile(ctx context.Context, mode profiles.Mode, v *venue, w *measure.Workload, solver string) ([]byte, error) {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	workers, err := v.inWorkers(ctx)
	if err != nil {
		return nil, err
	} else if mode != profiles.Counts {
		seated, err := workers.Seat(ctx, w)
		if err != nil {
			return nil, err
		}
		return profiles.Take(mode, w, seated, solver, v.scratch)
	}
	if err := workers.Vet(ctx, w); err != nil {
		return nil, err
	}
	job := counts.Job{Program: workers.Program, Workload: w, Solver: solver, Scratch: v.scratch}
	cost, err := job.Cost(ctx)
	if err != nil {
		return nil, err
	}
	lines, err := job.Simulate(ctx, cost)
	if err != nil {
		return nil, err
	} else if !lines.HasSource() {
		a.warn("this bfslab has no debugging information, so the profile has no lines; build it with go install or go build, not go run")
	}
	return lines.Profile()
}

// showPeak measures in a process of its own, whose heap no profile has added to.
func (a *app) showPeak(ctx context.Context, v *venue, w *measure.Workload, solver string) error {
	workers, err := v.inWorkers(ctx)
	if err != nil {
		return err
	}
	cost, err := counts.Job{Program: workers.Program, Workload: w, Solver: solver}.Cost(ctx)
	if err != nil {
		return err
	}
	return a.print(fmt.Sprintf("%s: peak heap %s, retained %s\n", solver, plain.Bytes(cost.Peak), plain.Bytes(cost.Retained)))
}

func (a *app) saveProfile(mode profiles.Mode, path string, file []byte, inputs []string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	} else if err := a.checkOutput(path, inputs...); err != nil {
		return err
	} else if err := a.save(path, file); err != nil {
		return err
	}
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if mode == profiles.Trace {
		return a.print(fmt.Sprintf("%s\nNext: go tool trace %s\n\n", plain.Text(path), plain.ShellWord(path)))
	}
	p, err := profiles.Parse(file)
	if err != nil {
		return err
	}
	return a.print(report.TopFunctions(path, p))
}
