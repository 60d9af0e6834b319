package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/results/compare"
)

// prepareBenchmarks builds each side's test binaries, and finds their benchmarks.
// The new side must have some. It goes first, as its failures matter more.
func (m *measurement) prepareBenchmarks(ctx context.Context) (err error) {
	m.suites[newSide], err = m.trees[newSide].Suite(ctx, m.pattern, m.packages, m.layout)
	if err != nil {
		return err
	}
	for _, skipped := range m.suites[newSide].NoResult {
		m.warn(fmt.Sprintf("%s skipped itself or reports no time, so it has no result", skipped))
	}
	if len(m.suites[newSide].Benchmarks) == 0 {
		packages := cmp.Or(strings.Join(m.packages, " "), "this folder; ./... takes in the folders below")
		return fmt.Errorf("no benchmark that matches %q gave a result in %s", m.pattern, packages)
	}
	if m.trees[oldSide] != nil {
		m.suites[oldSide], err = m.trees[oldSide].Suite(ctx, m.pattern, m.packages, m.layout)
	}
	return err
}

// checkCompared marks an outcome if it compares nothing, or if the new side skips what the old ran.
func (m *measurement) checkCompared(o *compare.Outcome) {
	if len(o.Rows)+len(o.Unchanged) == 0 {
		o.MarkInconclusive(errors.New("no benchmark is on both sides; a new one must be committed before it can be compared"))
	}
	for _, pair := range testbin.Match(m.suites) {
		if pair[newSide] == nil && testbin.NowSkips(m.suites, pair[oldSide]) {
			o.MarkInconclusive(fmt.Errorf("%s ran on the old side, and has no result on the new", pair[oldSide]))
		}
	}
}
