package main

import (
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
	"github.com/bfslab/bfslab/internal/measure/testbin"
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
					path := filepath.Join(*out, spec.Folder(solver), mode.File())
					if err := a.profileOne(cmd.Context(), mode, job, path, w.inputs); err != nil {
						return saveWrongGrid(err)
					}
				}
			}
			return nil
		})
	}
	return cmd
}

// profileOne takes a solver's profile, saves it at path, and shows its top.
func (a *app) profileOne(ctx context.Context, mode profiles.Mode, job counts.Job, path string, inputs []string) error {
	file, err := profiles.Take(ctx, mode, job)
	if err != nil {
		return err
	}
	shown, err := a.saveProfile(mode, file, path, inputs)
	if err != nil {
		return err
	}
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

var notInFolderName = regexp.MustCompile(`[^\pL\pN_=]+`)

// profileBenchmarks writes each one's counts into a folder that is named after it.
func (a *app) profileBenchmarks(ctx context.Context, tree *build.Tree, w *workloadFlags, out string) error {
	suite, err := a.openSuite(ctx, tree, w, 0)
	if err != nil {
		return err
	}
	taken := map[string]int{}
	for _, b := range suite.Benchmarks {
		binary := suite.Binaries[b.Package]
		pace, err := testbin.Calibrate(ctx, b.Name, binary)
		if err != nil {
			return err
		}
		file, err := profiles.TakeCounts(ctx, counts.BenchmarkSubject(binary, b.Name, pace))
		if err != nil {
			return err
		}
		folder := fmt.Sprintf("%.100s", notInFolderName.ReplaceAllString(filepath.Base(b.Package)+"-"+b.Name, "-"))
		key := strings.ToLower(folder) // as some file systems have it
		taken[key]++
		if taken[key] > 1 {
			folder += fmt.Sprint(".", taken[key])
		}
		shown, err := a.saveProfile(profiles.Counts, file, filepath.Join(out, folder, profiles.Counts.File()), nil)
		if err != nil {
			return err
		}
		if err := a.print(shown); err != nil {
			return err
		}
	}
	return a.print(text.BenchmarkNote)
}

// saveProfile returns what to show of the profile.
func (a *app) saveProfile(mode profiles.Mode, file []byte, path string, inputs []string) (shown string, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	if err := a.checkOutput(path, inputs...); err != nil {
		return "", err
	}
	if err := a.save(path, file); err != nil {
		return "", err
	}
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if mode == profiles.Trace {
		return fmt.Sprintf("%s\nNext: go tool trace %s\n\n", text.Escape(path), text.ShellWord(path)), nil
	}
	p, err := profiles.Parse(file)
	if err != nil {
		return "", err
	}
	if mode == profiles.Counts && !p.HasLines {
		a.warn("the program has no debugging information, so the profile has no lines; build without -ldflags=-w, and not with go run")
	}
	return text.Profile(path, p), nil
}
