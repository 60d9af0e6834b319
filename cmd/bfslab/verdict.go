package main

import (
	"errors"
	"math"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/spf13/pflag"
)

// This file is what compare, versus and count share: it takes an outcome to the user, and to an exit status.

// verdictOptions say how a comparison is judged, and printed.
type verdictOptions struct {
	threshold      float64
	json, markdown bool
}

func (o *verdictOptions) addFlags(flags *pflag.FlagSet) {
	flags.Float64Var(&o.threshold, "threshold", 5, "the change in `PERCENT` that is still no regression")
	flags.BoolVar(&o.json, "json", false, "print JSON")
	flags.BoolVar(&o.markdown, "markdown", false, "print Markdown")
}

func (o verdictOptions) check() error {
	if o.threshold < 0 || math.IsNaN(o.threshold) || math.IsInf(o.threshold, 0) {
		return errors.New("--threshold must be a percentage from 0 up")
	}
	if o.json && o.markdown {
		return errors.New("choose one of --json and --markdown")
	}
	return nil
}

// completeOutcome adds the remarks that only the command can make. An outcome with no rows passes only if there was nothing to judge.
func completeOutcome(o *gate.Outcome, m measureOptions, isInterrupted bool) {
	if isInterrupted {
		o.Refuse("interrupted: the rows are those so far, and their verdicts are not final")
	}
	isEmpty := len(o.Rows) == 0 && len(o.Refusals) == 0
	if isEmpty && !o.NothingToJudge {
		o.Refuse("no benchmark that could have changed gave a result on both sides")
	}
	couldShareTests := m.hasGoBenchmarks() && m.revision != "" && !m.goTest.SameTests
	if len(o.OnlyNew) > 0 && couldShareTests {
		o.Warn("what only the new side has is not judged; if a new benchmark also builds against the old code, --same-tests runs it there")
	}
}

// conclude gives the warnings of an outcome that has been printed, and returns what makes the exit status.
func (a *app) conclude(o *gate.Outcome) error {
	refusal := a.showRemarks(o.Remarks)
	if o.Regressions > 0 {
		return exitStatus(statusFinding)
	}
	return refusal
}

// showRemarks gives the warnings and then the refusals. If there are any of those, it returns their exit status.
func (a *app) showRemarks(remarks gate.Remarks) error {
	for _, warning := range remarks.Warnings {
		if !slices.Contains(remarks.Refusals, warning) {
			a.warn(warning)
		}
	}
	for _, cause := range remarks.Refusals {
		a.note(cause)
	}
	if len(remarks.Refusals) > 0 {
		return exitStatus(statusBadInput)
	}
	return nil
}
