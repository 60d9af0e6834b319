package main

import (
	"errors"

	"github.com/bfslab/bfslab/internal/report/page"
	"github.com/spf13/cobra"
)

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "report --out FILE.html RESULTS...",
		Short:   "Turn result files into one HTML page that needs no network",
		Example: "  bfslab report --out report.html --profiles profiles results.txt",
	}
	out := outputFlag(cmd, "out", "", "the `FILE` to write (required)")
	var profiles []string
	pathsFlag(cmd, &profiles, "profiles", "add flame graphs from the `DIR` that bfslab profile wrote; may be repeated")
	cmd.MarkFlagRequired("out")

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("report needs a result file, from bfslab bench --out or go test -bench")
		}
		if err := a.checkOutput(*out, reportFile, paths...); err != nil {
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
		html, err := page.New(files, a.warn, profiles...)
		if err != nil {
			return err
		}
		return a.save(*out, html)
	}
	return cmd
}
