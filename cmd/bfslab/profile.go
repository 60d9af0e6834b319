package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/profiles"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) profileCommand() *cobra.Command {
	var o profileOptions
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
	o.addFlags(cmd.Flags())
	cmd.Args = o.takeArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := o.check(); err != nil {
			return err
		}
		if o.mode == profiles.Counts && !cmd.Flags().Changed("size") {
			o.workloads.sizes = []string{"100"} // the simulator is fifty times slower
		}
		return a.runProfile(cmd.Context(), o)
	}
	return cmd
}

type profileOptions struct {
	measureOptions
	mode profiles.Mode
	out  string
}

func (o *profileOptions) addFlags(flags *pflag.FlagSet) {
	o.workloads.addFlags(flags, []string{"list", "auto"}, []string{"dense"}, "1000")
	o.addBenchFlag(flags)
	choiceVar(flags, &o.mode, "mode", profiles.CPU, "what to record", profiles.CPU, profiles.Memory, profiles.Trace, profiles.Counts)
	outputVar(flags, &o.out, "out", "profiles", "the folder `DIR` for the profiles")
}

func (o profileOptions) check() error {
	if o.hasGoBenchmarks() && o.mode != profiles.Counts {
		return errors.New("--bench needs --mode counts; for other profiles of a benchmark, use go test's own flags, such as -cpuprofile")
	}
	return nil
}

func (a *app) runProfile(ctx context.Context, o profileOptions) error {
	if o.mode != profiles.Counts {
		return a.withSolvers(ctx, o.measureOptions, func(solvers *lab.Solvers, s session) error {
			return a.newProfiler(o, s).profileSolvers(ctx, solvers)
		})
	}
	if _, err := counts.Find(counts.Simulated); err != nil {
		return err
	}
	return a.withTarget(ctx, o.measureOptions, func(t target, s session) error {
		return a.newProfiler(o, s).profileCounts(ctx, t)
	})
}

// A profiler takes the profiles of one run of the command, and shows each as it is saved.
type profiler struct {
	app      *app
	options  profileOptions
	progress *progress

	hasExplainedPeak bool
	folders          map[string]bool // that are taken; in lower case, as some file systems have them
}

func (a *app) newProfiler(o profileOptions, s session) *profiler {
	return &profiler{app: a, options: o, progress: s.progress, folders: map[string]bool{}}
}

func (p *profiler) profileSolvers(ctx context.Context, solvers *lab.Solvers) error {
	if err := os.MkdirAll(p.options.out, 0o777); err != nil {
		return err
	}
	return solvers.EachWorkload(ctx, func(jobs lab.Jobs) error {
		for i, job := range jobs.New {
			p.progress.showOn(jobs.Workload.Name.String())("profiling", i, len(jobs.New))
			if err := p.profileJob(ctx, job); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *profiler) profileJob(ctx context.Context, job *client.Job) error {
	file, err := profiles.Take(ctx, p.options.mode, job)
	if err != nil {
		return err
	}
	heading := ""
	if p.options.mode == profiles.Memory {
		heading, err = p.describeMemory(ctx, job)
		if err != nil {
			return err
		}
	}
	return p.save(file, job.Workload.Folder(job.Solver), heading)
}

// describeMemory measures what a memory profile does not show. The first time, it also says what those figures are.
func (p *profiler) describeMemory(ctx context.Context, job *client.Job) (string, error) {
	cost, err := lab.RuntimeStats(ctx, job)
	if err != nil {
		return "", err
	}
	amount := func(unit string) string { return text.Amount(benchfile.Value(cost, unit), unit) }
	heading := fmt.Sprintf("%s: peak heap %s, retained %s\n", job.Solver, amount(benchfile.Peak), amount(benchfile.Retained))
	if !p.hasExplainedPeak {
		heading = text.PeakHeapNote + "\n" + heading
		p.hasExplainedPeak = true
	}
	return heading, nil
}

func (p *profiler) profileCounts(ctx context.Context, t target) error {
	if err := os.MkdirAll(p.options.out, 0o777); err != nil {
		return err
	}
	var remarks gate.Remarks
	err := t.eachToCount(ctx, counts.Simulated, func(batch countBatch) error { return p.profileBatch(ctx, batch, &remarks) })
	p.progress.clear()
	refusal := p.app.showRemarks(remarks)
	if err != nil {
		return err
	}
	return refusal
}

// profileBatch saves what it has counted, even with an error.
func (p *profiler) profileBatch(ctx context.Context, batch countBatch, remarks *gate.Remarks) error {
	counted, refused, countErr := counts.Count(ctx, batch.subjects, counts.Simulated, 0, p.progress.showOn(batch.workload))
	remarks.Add(batch.remarks)
	remarks.Refuse(refused...)
	for _, sides := range counted {
		file, ops, err := sides.New.Profile()
		if err != nil {
			return err
		}
		folder := workload.UniqueName(sides.New.Folder, func(name string) bool { return p.folders[strings.ToLower(name)] })
		p.folders[strings.ToLower(folder)] = true
		if err := p.save(file, folder, text.ProfileOps(ops)); err != nil {
			return err
		}
	}
	return countErr
}

// save saves a profile in a folder under --out, and shows its top under a heading.
func (p *profiler) save(file []byte, folder, heading string) error {
	p.progress.clear()
	mode := p.options.mode
	path := filepath.Join(p.options.out, folder, mode.File())
	if err := p.app.prepareOutput(path, profileFile, p.options.workloads.inputs...); err != nil {
		return err
	}
	if err := p.app.save(path, file); err != nil {
		return err
	}
	if strings.HasPrefix(path, "-") { // Join has dropped the user's ./
		path = "./" + path
	}
	if mode == profiles.Trace {
		return p.app.print(fmt.Sprintf("%s\nNext: go tool trace %s\n\n", text.Escape(path), text.ShellWord(path)))
	}
	profile, err := profiles.Parse(file)
	if err != nil {
		return err
	}
	if mode == profiles.Counts && !profile.HasLines {
		p.app.warn("the program has no debugging information, so the profile has no lines; build without -ldflags=-w, and not with go run")
	}
	return p.app.print(heading + text.Profile(path, profile))
}
