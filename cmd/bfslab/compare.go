package main

import (
	"cmp"
	"errors"
	"io"

	report "github.com/bfslab/bfslab/cmd/bfslab/internal/page"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
	"github.com/spf13/cobra"
)

func (a *app) compare() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Fail if any Go benchmark got significantly worse",
		Long: `Compare two files in the Go benchmark format, from any project.

Exit status 1: something is worse by more than the threshold, and significantly
so after a correction for the number of comparisons. 2: the files cannot tell.`,
		Example: "  bfslab compare --threshold 10 --markdown old.txt new.txt",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("compare takes two result files: OLD NEW")
			}
			return nil
		},
	}
	var verdict verdictFlags
	verdict.register(cmd)

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if err := verdict.check(); err != nil {
			return err
		}
		files, err := a.loadResults(paths)
		if err != nil {
			return err
		}
		outcome, err := compare.Files(files[0], files[1], verdict.threshold)
		if err != nil {
			return err
		}
		for _, warning := range outcome.Warnings {
			a.warn(warning)
		}
		switch {
		case verdict.json:
			err = printJSON(a, outcome)
		case verdict.markdown:
			err = a.print(report.ComparisonMarkdown(outcome))
		default:
			err = a.print(report.ComparisonText(outcome))
		}
		if outcome.Regressions > 0 {
			return finding(err)
		}
		return cmp.Or(outcome.Unjudged, err)
	}
	return cmd
}

func (a *app) loadResults(paths []string) (files []*results.File, err error) {
	for _, path := range paths {
		err := a.withInput(path, "", func(input io.Reader, options gridio.Options) error {
			file, err := results.Read(input, options.Name)
			files = append(files, file)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
