package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
		Use:   "profile [--bench REGEXP [PACKAGE]] [--mode cpu|mem|trace|counts] [--out DIR]",
		Short: "Profile solvers, and print their top functions",
		Long: `Profile solvers, each in a process of its own, into DIR/PROBLEM-FAMILY-SIZE-IMPL.

Profiles exclude grid generation, and include the first solve. A memory profile
covers one op, and a CPU profile two seconds. The mode counts has the simulated
counts of one op, line by line. It also works on any Go benchmark, with --bench.`,
		Example: `  bfslab profile --problem fire --impl list,slice --mode mem --out profiles
  bfslab profile --bench Parse --mode counts`,
	}
	var w workloadFlags
	w.register(cmd, []string{"list", "auto"}, []string{"dense"}, "1000")
	w.registerBench(cmd)
	modeName := cmd.Flags().String("mode", "cpu", "what to record: `cpu|mem|trace|counts`")
	out := pathFlag(cmd, "out", "profiles", "the folder `DIR` for the profiles")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		mode := profiles.Mode(*modeName)
		if !slices.Contains([]profiles.Mode{profiles.CPU, profiles.Memory, profiles.Trace, profiles.Counts}, mode) {
			return fmt.Errorf("unknown mode %q; the modes are cpu, mem, trace, counts", mode)
		}
		if w.bench != "" && mode != profiles.Counts {
			return errors.New("--bench needs --mode counts; for other profiles of a benchmark, use go test -cpuprofile, -memprofile or -trace")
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
			if w.bench != "" {
				return a.profileBenchmarks(cmd.Context(), tree, &w, *out)
			}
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
					if err := a.profileOne(cmd.Context(), mode, job, filepath.Join(*out, spec.Folder(solver)), w.inputs); err != nil {
						return saveWrongGrid(err)
					}
				}
			}
			return nil
		})
	}
	return cmd
}

// profileOne takes a solver's profile, saves it in dir, and shows its top.
func (a *app) profileOne(ctx context.Context, mode profiles.Mode, job counts.Job, dir string, inputs []string) error {
	file, err := profiles.Take(ctx, mode, job)
	if err != nil {
		return err
	}
	heading := ""
	if mode == profiles.Memory {
		cost, err := job.Cost(ctx)
		if err != nil {
			return err
		}
		peak, retained := text.Amount(results.Value(cost, results.Peak), "B"), text.Amount(results.Value(cost, results.Retained), "B")
		heading = fmt.Sprintf("%s: peak heap %s, retained %s\n", job.Solver, peak, retained)
	}
	return a.saveProfile(mode, file, dir, heading, inputs)
}

var notInFolderName = regexp.MustCompile(`[^\pL\pN_=]+`)

// profileBenchmarks writes each one's counts into a folder that is named after it.
func (a *app) profileBenchmarks(ctx context.Context, tree *build.Tree, w *workloadFlags, out string) error {
	suites, err := sides{nil, tree}.suites(ctx, a, w, 0)
	if err != nil {
		return err
	}
	subjects, err := counts.BenchmarkSubjects(ctx, suites)
	if err != nil {
		return err
	}
	taken := map[string]int{}
	for _, subject := range subjects[1] {
		file, err := profiles.TakeCounts(ctx, subject)
		if err != nil {
			return err
		}
		name := filepath.Base(subject.Result.GetConfig("pkg")) + "-" + string(subject.Result.Name)
		folder := fmt.Sprintf("%.100s", notInFolderName.ReplaceAllString(name, "-"))
		key := strings.ToLower(folder) // as some file systems have it
		taken[key]++
		if taken[key] > 1 {
			folder += fmt.Sprint(".", taken[key])
		}
		if err := a.saveProfile(profiles.Counts, file, filepath.Join(out, folder), "", nil); err != nil {
			return err
		}
	}
	return a.print(text.BenchmarkNote)
}

// saveProfile saves a profile in dir, and shows its top under a heading.
func (a *app) saveProfile(mode profiles.Mode, file []byte, dir, heading string, inputs []string) error {
	path := filepath.Join(dir, mode.File())
	if err := cmp.Or(os.MkdirAll(dir, 0o777), a.checkOutput(path, inputs...)); err != nil {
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
		a.warn("the program has no debugging information, so the profile has no lines; build without -ldflags=-w, and not with go run")
	}
	return a.print(heading + text.Profile(path, p))
}
