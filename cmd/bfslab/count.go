package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/workload"
	"github.com/spf13/cobra"
	"golang.org/x/perf/benchfmt"
)

func (a *app) count() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count",
		Short: "Say why: count instructions, branches and cache misses for each cell",
		Long: `Count what each solver does for a cell, beside its parent.

The counts are the CPU's own where the system gives them, and otherwise come from
valgrind's simulator. Only the solving is counted, and the answers are checked.`,
		Example: `  bfslab count --problem fire --impl singlepass,branchfree --family walls10,walls35
  bfslab count --impl auto --out counts.txt`,
		Args: cobra.NoArgs,
	}
	var w workloadFlags
	w.register(cmd, []string{all}, []string{"dense"}, "100")
	wanted := cmd.Flags().String("source", "auto", "where the counts come from: `auto|hardware|simulated`")
	out := pathFlag(cmd, "out", "", "also write the counts to `FILE`, in the Go benchmark format")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !slices.Contains([]counts.Source{counts.Auto, counts.Hardware, counts.Simulated}, counts.Source(*wanted)) {
			return fmt.Errorf("unknown source %q; the sources are auto, hardware, simulated", *wanted)
		}
		source, lacking := counts.Find(counts.Source(*wanted))
		if lacking != nil && counts.Source(*wanted) != counts.Auto {
			return lacking
		}
		specs, err := w.specs(a, cmd)
		if err != nil {
			return err
		}
		if err := a.checkOutput(*out, w.inputs...); err != nil {
			return err
		}
		return a.withTree(func(tree *build.Tree) error {
			program, specs, err := a.openWorker(cmd.Context(), tree, w.chosen(), specs)
			if err != nil {
				return err
			}
			if lacking != nil {
				a.warn("instructions and misses cannot be counted: " + lacking.Error())
			}
			counted, tables, err := a.countAll(cmd.Context(), program, specs, source, tree.Scratch)
			if err != nil {
				return keepGrid(err)
			}
			described := w.settings(specs)
			described["counts"] = string(source)
			saving := a.saveResults(*out, counts.ToKeep(counted, source), program, described)
			return cmp.Or(saving, a.print(tables+text.PeakHeapNote+text.CountSource(source)+"\n"))
		})
	}
	return cmd
}

func (a *app) countAll(ctx context.Context, program *worker.Program, specs []workload.Spec, source counts.Source, scratch string,
) (counted []*benchfmt.Result, tables string, err error) {
	var done atomic.Int64
	bar, total := a.newProgress("counting"), 0
	defer bar.clear()
	for _, spec := range specs {
		total += len(program.Solvers(spec.Problem))
	}
	for _, spec := range specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return nil, "", err
		}
		file, err := counts.Measure(ctx, program, w, source, scratch, func() { bar.show(int(done.Add(1)), total) })
		if err != nil {
			return nil, "", err
		}
		counted = append(counted, file.Results...)
		tables += text.Counts(w, file)
	}
	return counted, tables, nil
}
