package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/measure/build"
	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/measure/testbin"
	"github.com/bfslab/bfslab/internal/results/compare"
)

// sides are the old tree and the new. Where nothing is compared, there is no old one.
type sides [2]*build.Tree

// newSides takes the old side from a revision, or with none from the working tree too.
func newSides(ctx context.Context, tree *build.Tree, revision string, env [2][]string) (s sides, err error) {
	s = sides{{Name: tree.Name, Dir: tree.Dir, Env: env[0], Commit: tree.Commit, Scratch: tree.Scratch}, tree}
	if revision != "" {
		s[0], err = tree.At(ctx, revision, env[0])
		if err != nil {
			return s, err
		}
	}
	tree.Env = env[1]
	for side, age := range []string{"old", "new"} {
		s[side].Name = fmt.Sprintf("the %s side (%s)", age, strings.Join(append([]string{s[side].Name}, env[side]...), ", "))
	}
	return s, nil
}

func (s sides) names() [2]string { return [2]string{s[0].Name, s[1].Name} }

// choose puts the chosen solvers in both sides' workers. The new side's failure matters more.
func (s sides) choose(ctx context.Context, chosen []string) error {
	return cmp.Or(s[1].Choose(ctx, chosen), s[0].Choose(ctx, chosen))
}

// suites finds the benchmarks of --bench on both sides. The new must have some. It goes first, as its failures matter more.
func (s sides) suites(ctx context.Context, a *app, w *workloadFlags, layout int) (suites [2]*testbin.Suite, err error) {
	suites[1], err = s[1].Suite(ctx, w.bench, w.packages, layout)
	if err != nil {
		return suites, err
	}
	for _, skipped := range suites[1].NoResult {
		a.warn(fmt.Sprintf("%s skipped itself or reports no time, so it has no result", skipped))
	}
	if len(suites[1].Benchmarks) == 0 {
		packages := cmp.Or(strings.Join(w.packages, " "), "this folder; ./... takes in the folders below")
		return suites, fmt.Errorf("no benchmark that matches %q gave a result in %s", w.bench, packages)
	}
	if s[0] == nil {
		return [2]*testbin.Suite{{}, suites[1]}, nil
	}
	suites[0], err = s[0].Suite(ctx, w.bench, w.packages, layout)
	if err != nil {
		return suites, err
	}
	for _, move := range suites[0].Follow(suites[1]) {
		a.warn(fmt.Sprintf("the package %s is taken to have moved to %s", move[0], move[1]))
	}
	return suites, nil
}

// suiteSettings describes a suite's binaries.
func suiteSettings(tree *build.Tree, suite *testbin.Suite) (settings.Values, error) {
	if len(suite.Benchmarks) == 0 {
		return nil, nil
	}
	values, err := settings.Of(suite.Binaries[suite.Benchmarks[0].Package].Command[0], tree.Env)
	if err == nil {
		values["commit"], values["pkg"] = tree.Commit, suite.Benchmarks[0].Package
	}
	return values, err
}

// markUnjudged marks an outcome if it compares nothing, or if the new side skips what the old ran.
func markUnjudged(o *compare.Outcome, suites [2]*testbin.Suite) {
	if len(o.Rows)+len(o.Unchanged) == 0 {
		o.Unjudged = errors.New("no benchmark is on both sides; a new one must be committed before it can be compared")
	}
	if suites[0] == nil {
		return
	}
	for _, skipped := range suites[1].NoResult {
		ran := func(b testbin.Benchmark) bool {
			return b.Package == skipped.Package && strings.HasPrefix(b.Name+"/", skipped.Name+"/")
		}
		if slices.ContainsFunc(suites[0].Benchmarks, ran) {
			o.Unjudged = fmt.Errorf("%s ran on the old side, and has no result on the new", skipped)
		}
	}
}
