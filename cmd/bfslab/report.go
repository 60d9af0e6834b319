package main

import (
	"context"
	"errors"
	"slices"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/page"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) reportCommand() *cobra.Command {
	var o reportOptions
	cmd := &cobra.Command{
		Use:     "report --out FILE.html RESULTS...",
		Short:   "Turn result files into one HTML page that needs no network",
		Example: "  bfslab report --out report.html --profiles profiles results.txt",
	}
	o.addFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := o.check(paths); err != nil {
			return err
		}
		return a.runReport(cmd.Context(), o, paths)
	}
	return cmd
}

type reportOptions struct {
	out         string
	profileDirs []string
}

func (o *reportOptions) addFlags(flags *pflag.FlagSet) {
	outputVar(flags, &o.out, "out", "", "the `FILE` to write (required)")
	cobra.MarkFlagRequired(flags, "out")
	pathsVar(flags, &o.profileDirs, "profiles", "add flame graphs from the `DIR` that bfslab profile wrote; may be repeated")
}

func (o reportOptions) check(paths []string) error {
	if len(paths) == 0 {
		return errors.New("report needs a result file, from bfslab bench --out or go test -bench")
	}
	return nil
}

func (a *app) runReport(ctx context.Context, o reportOptions, paths []string) error {
	if err := a.checkOutput(o.out, reportFile, paths...); err != nil {
		return err
	}
	files, err := a.loadResults(paths)
	if err != nil {
		return err
	}
	for _, file := range files {
		for _, warning := range file.Omitted {
			a.warn(warning)
		}
	}
	html, err := page.New(files, page.Options{Table: a.tableFor(ctx, files), ProfileDirs: o.profileDirs, Warn: a.warn})
	if err != nil {
		return err
	}
	return a.save(o.out, html)
}

// tableFor returns the table of solvers that describes some results. They may have a solver
// that was added after bfslab was installed, and the checkout's table is then worth building.
func (a *app) tableFor(ctx context.Context, files []*benchfile.File) []impls.Info {
	isUnknown := func(solver string) bool {
		_, isKnown := workload.InfoOf(solver)
		return !isKnown
	}
	if !slices.ContainsFunc(ladder.New(files...).Solvers, isUnknown) {
		return impls.List()
	}
	var table []impls.Info
	err := a.inSession(ctx, measureOptions{}, func(s session) (err error) {
		table, err = lab.Table(ctx, s.sides)
		return err
	})
	if err != nil {
		a.warn("the checkout's solvers cannot be listed, so the page may lack their ideas: " + err.Error())
		return impls.List()
	}
	return table
}
