package main

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	report "github.com/bfslab/bfslab/cmd/bfslab/internal/page"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/spf13/cobra"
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
		if err = cmp.Or(err, a.checkOutput(*out, w.inputs...)); err != nil {
			return err
		}
		return a.withVenue(cmd.Context(), &w, specs, func(v *venue) error {
			workers, err := v.inWorkers(cmd.Context())
			if err != nil {
				return err
			} else if lacking != nil {
				a.warn("instructions and misses cannot be counted: " + lacking.Error())
			}
			var tables []*counts.Table
			var done atomic.Int64
			bar, total := a.newProgress("counting"), 0
			for _, spec := range v.specs {
				total += len(workers.Solvers(spec.Problem))
			}
			for _, spec := range v.specs {
				table, err := counts.Measure(cmd.Context(), workers, spec, source, v.scratch, func() { bar.show(int(done.Add(1)), total) })
				if err != nil {
					bar.clear()
					return keepGrid(err)
				}
				tables = append(tables, table)
			}
			if bar.clear(); *out != "" {
				err = a.save(*out, counts.Format(tables, source, v.setting))
			}
			return cmp.Or(err, a.print(report.Counts(tables, source)))
		})
	}
	return cmd
}
