package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/profiles"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
)

func (a *app) profile() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile [--mode cpu|mem|trace|counts] [--out DIR] [--bench REGEXP [PACKAGE] [-- TEST FLAGS...]]",
		Short: "Profile solvers, and print their top functions",
		Long: `Profile solvers, each in a separate process, into DIR/PROBLEM-FAMILY-SIZE-IMPL.

Profiles exclude grid generation, and include the first solve. A memory profile
covers one op, and a CPU profile two seconds. The mode counts has the simulated
counts of one op, line by line. It also works on any Go benchmark, with --bench,
and then has the counts of many ops.`,
		Example: `  bfslab profile --problem fire --impl list,slice --mode mem --out profiles
  bfslab profile --bench Parse --mode counts`,
	}
	m := measurement{app: a}
	m.register(cmd, []string{"list", "auto"}, []string{"dense"}, "1000")
	m.registerGoBenchFlag(cmd)
	mode := choiceFlag(cmd, "mode", profiles.CPU, "what to record", profiles.CPU, profiles.Memory, profiles.Trace, profiles.Counts)
	out := outputFlag(cmd, "out", "profiles", "the folder `DIR` for the profiles")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("bench") && *mode != profiles.Counts {
			return errors.New("--bench needs --mode counts; for other profiles of a benchmark, use go test's own flags, such as -cpuprofile")
		}
		if *mode == profiles.Counts {
			if _, err := counts.Find(counts.Simulated); err != nil {
				return err
			}
			if !cmd.Flags().Changed("size") {
				m.sizes = []string{"100"} // the simulator is fifty times slower
			}
		}
		return m.run(cmd, func(ctx context.Context) error {
			if err := os.MkdirAll(*out, 0o777); err != nil {
				return err
			}
			if *mode == profiles.Counts {
				return m.profileCounts(ctx, *out)
			}
			return m.profileSolvers(ctx, *mode, *out)
		})
	}
	return cmd
}

func (m *measurement) profileSolvers(ctx context.Context, mode profiles.Mode, out string) error {
	note := text.PeakHeapNote + "\n" // before the first memory profile
	return m.eachWorkload(ctx, func(w *workload.Workload, jobs benchfile.Pair[[]*client.Job]) error {
		for i, job := range jobs.New {
			m.progress.showOn(w.Name.String())("profiling", i, len(jobs.New))
			file, err := profiles.Take(ctx, mode, job)
			if err != nil {
				return err
			}
			heading := ""
			if mode == profiles.Memory {
				cost, err := counts.RuntimeStats(ctx, job)
				if err != nil {
					return err
				}
				amount := func(unit string) string { return text.Amount(benchfile.Value(cost, unit), unit) }
				heading = fmt.Sprintf("%s%s: peak heap %s, retained %s\n", note, job.Solver, amount(benchfile.Peak), amount(benchfile.Retained))
				note = ""
			}
			if err := m.saveProfile(mode, file, filepath.Join(out, w.Folder(job.Solver)), heading); err != nil {
				return err
			}
		}
		return nil
	})
}

func (m *measurement) profileCounts(ctx context.Context, out string) error {
	taken := map[string]bool{} // in lower case, as some file systems have it
	err := m.target.eachToCount(ctx, func(batch countBatch) error {
		counted, refused, countErr := counts.Count(ctx, batch.subjects, counts.Simulated, 0, m.progress.showOn(batch.workload))
		m.remarks.Refuse(refused...)
		for _, sides := range counted {
			file, ops, err := sides.New.Profile()
			if err != nil {
				return err
			}
			folder := workload.UniqueName(sides.New.Folder, func(name string) bool { return taken[strings.ToLower(name)] })
			taken[strings.ToLower(folder)] = true
			if err := m.saveProfile(profiles.Counts, file, filepath.Join(out, folder), text.ProfileOps(ops)); err != nil {
				return err
			}
		}
		return countErr
	})
	return cmp.Or(err, m.warnAndExitStatus(&gate.Outcome{Remarks: m.remarks}, nil))
}

// saveProfile saves a profile in dir, and shows its top under a heading.
func (m *measurement) saveProfile(mode profiles.Mode, file []byte, dir, heading string) error {
	m.progress.clear()
	path := filepath.Join(dir, mode.File())
	if err := m.prepareOutput(path, profileFile); err != nil {
		return err
	}
	if err := m.save(path, file); err != nil {
		return err
	}
	if strings.HasPrefix(path, "-") { // Join has dropped the user's ./
		path = "./" + path
	}
	if mode == profiles.Trace {
		return m.print(fmt.Sprintf("%s\nNext: go tool trace %s\n\n", text.Escape(path), text.ShellWord(path)))
	}
	p, err := profiles.Parse(file)
	if err != nil {
		return err
	}
	if mode == profiles.Counts && !p.HasLines {
		m.warn("the program has no debugging information, so the profile has no lines; build without -ldflags=-w, and not with go run")
	}
	return m.print(heading + text.Profile(path, p))
}
