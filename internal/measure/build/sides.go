package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results/settings"
)

// Sides are the old tree and the new, which is the working tree. Where nothing is compared, there is no old one.
type Sides [2]*Tree

// NewSides takes the old side from a revision. With none, it is the working tree
// too if either side has settings in env, and otherwise nil. Both have the solvers impls.
func NewSides(ctx context.Context, scratch, revision string, env [2][]string, impls []string) (s Sides, err error) {
	dir, err := os.Getwd()
	if err != nil {
		return s, err
	}
	scratch = resolve(dir, scratch)
	git, _ := gitAtTop(ctx, dir) // outside a checkout, the commit is unknown
	commit := settings.CheckedOut(func(args ...string) (string, error) { return git.run(ctx, args...) })
	s[1] = &Tree{Name: "the working tree", Dir: dir, Commit: commit, Scratch: scratch}
	switch {
	case revision != "":
		s[0], err = s[1].AtRevision(ctx, revision, env[0])
	case len(env[0])+len(env[1]) > 0:
		s[0] = &Tree{Name: s[1].Name, Dir: dir, Commit: commit, Scratch: scratch}
	}
	if err != nil {
		return s, err
	}
	if s[0] != nil {
		for side, age := range []string{"old", "new"} {
			about := append([]string{s[side].Name}, env[side]...)
			s[side].Name = fmt.Sprintf("the %s side (%s)", age, strings.Join(about, ", "))
			s[side].Env = env[side]
		}
	}
	return s, s.addSolvers(ctx, impls)
}

// addSolvers lets the new side name each solver, so that a name means one folder on both sides.
func (s Sides) addSolvers(ctx context.Context, impls []string) error {
	for _, impl := range impls {
		name, err := s[1].addSolver(ctx, impl, "")
		if err == nil && s[0] != nil {
			_, err = s[0].addSolver(ctx, impl, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Names returns the name of each side.
func (s Sides) Names() [2]string { return [2]string{s[0].Name, s[1].Name} }

// each does the sides' work at the same time. The new side's error matters more.
func (s Sides) each(work func(side int, tree *Tree) error) error {
	var errs [2]error
	var done sync.WaitGroup
	for side, tree := range s {
		if tree != nil {
			done.Go(func() { errs[side] = work(side, tree) })
		}
	}
	done.Wait()
	return cmp.Or(errs[1], errs[0])
}

// Workers builds each side's worker. A side that is not there has a worker with no solvers.
func (s Sides) Workers(ctx context.Context, layout int) (programs [2]worker.Program, err error) {
	err = s.each(func(side int, tree *Tree) (err error) {
		programs[side], err = tree.Worker(ctx, layout)
		return err
	})
	return programs, err
}

// Link builds the test binary of a package on each side, or for no package the worker. Both get the
// same layout: where they hold the same functions those then lie in one order, and much of the chance cancels.
func (s Sides) Link(ctx context.Context, packages [2]string, layout int) (programs [2]string, err error) {
	err = s.each(func(side int, tree *Tree) (err error) {
		if packages[side] == "" {
			programs[side], err = tree.linkWorker(ctx, layout)
		} else {
			programs[side], err = tree.linkTests(ctx, packages[side], layout)
		}
		return err
	})
	return programs, err
}
