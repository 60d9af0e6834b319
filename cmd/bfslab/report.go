package main

import (
	"errors"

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
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if err := o.check(paths); err != nil {
			return err
		}
		return a.runReport(o, paths)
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

func (a *app) runReport(o reportOptions, paths []string) error {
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
	html, err := page.New(files, a.warn, o.profileDirs...)
	if err != nil {
		return err
	}
	return a.save(o.out, html)
}
