package main

import (
	"errors"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) compareCommand() *cobra.Command {
	var o compareOptions
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Fail if any Go benchmark got significantly worse",
		Long: `Compare two files in the Go benchmark format, from any project.

Exit status 1: something is worse by more than the threshold, and significantly
so after a correction for the number of comparisons. 2: the files cannot tell.`,
		Example: "  bfslab compare --threshold 10 --markdown old.txt new.txt",
	}
	o.addFlags(cmd.Flags())
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if err := o.check(paths); err != nil {
			return err
		}
		return a.runCompare(o, paths)
	}
	return cmd
}

type compareOptions struct {
	verdict verdictOptions
}

func (o *compareOptions) addFlags(flags *pflag.FlagSet) { o.verdict.addFlags(flags) }

func (o compareOptions) check(paths []string) error {
	if len(paths) != 2 {
		return errors.New("compare takes two result files: OLD NEW")
	}
	return o.verdict.check()
}

func (a *app) runCompare(o compareOptions, paths []string) error {
	files, err := a.loadResults(paths)
	if err != nil {
		return err
	}
	old := files[0]
	new := files[1]
	outcome, err := gate.Files(old, new, o.verdict.threshold)
	if err != nil {
		return err
	}
	var printErr error
	if o.verdict.json {
		printErr = printJSON(a, outcome)
	} else {
		printErr = a.print(text.Comparison(outcome, oldnew.Pair[string]{Old: old.Name, New: new.Name}, o.verdict.markdown))
	}
	verdict := a.conclude(outcome)
	return firstFailure(printErr, verdict)
}
