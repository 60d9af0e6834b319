package main

import (
	"errors"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/report/text"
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
		old, new := files[0], files[1]
		outcome, err := gate.Files(old, new, verdict.threshold)
		if err != nil {
			return err
		}
		if verdict.json {
			return a.warnAndExitStatus(outcome, printJSON(a, outcome))
		}
		return a.warnAndExitStatus(outcome, a.print(text.Comparison(outcome, benchfile.Pair[string]{Old: old.Name, New: new.Name}, verdict.markdown)))
	}
	return cmd
}

// warnAndExitStatus gives the warnings of an outcome that has been shown, and returns what makes the exit status.
func (a *app) warnAndExitStatus(o *gate.Outcome, printErr error) error {
	for _, warning := range o.Warnings {
		if !slices.Contains(o.Refusals, warning) {
			a.warn(warning)
		}
	}
	for _, cause := range o.Refusals {
		a.note(cause)
	}
	switch {
	case o.Regressions > 0:
		return firstFailure(printErr, exitStatus(statusFinding))
	case len(o.Refusals) > 0:
		return firstFailure(printErr, exitStatus(statusBadInput))
	}
	return printErr
}
