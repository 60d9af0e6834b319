package build

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"golang.org/x/sync/errgroup"
)

// Sides are the old tree and the new, which is the working tree. Where nothing is compared, there is no old one.
type Sides [2]*Tree

// NewSides takes the old side from a revision. With none, it is the working tree
// too if either side has settings in env, and otherwise nil.
func NewSides(ctx context.Context, scratch, revision string, env [2][]string) (s Sides, err error) {
	dir, err := os.Getwd()
	if err != nil {
		return s, err
	}
	scratch = resolve(dir, scratch)
	s[1] = &Tree{Name: "the working tree", Dir: dir, Commit: settings.CheckedOut(), Scratch: scratch}
	switch {
	case revision != "":
		s[0], err = s[1].At(ctx, revision, env[0])
	case len(env[0])+len(env[1]) > 0:
		s[0] = &Tree{Name: s[1].Name, Dir: dir, Commit: s[1].Commit, Scratch: scratch}
	}
	if s[0] == nil || err != nil {
		return s, err
	}
	for side, age := range []string{"old", "new"} {
		about := append([]string{s[side].Name}, env[side]...)
		s[side].Name = fmt.Sprintf("the %s side (%s)", age, strings.Join(about, ", "))
		s[side].Env = env[side]
	}
	return s, nil
}

// Names returns both sides'.
func (s Sides) Names() [2]string { return [2]string{s[0].Name, s[1].Name} }

// Each does the sides' work at the same time.
func (s Sides) Each(work func(side int, tree *Tree) error) error {
	var group errgroup.Group
	for side, tree := range s {
		if tree != nil {
			group.Go(func() error { return work(side, tree) })
		}
	}
	return group.Wait()
}

// Choose is Tree.Choose for each side. The new goes first, as its failure matters more.
func (s Sides) Choose(ctx context.Context, impls []string) error {
	err := s[1].Choose(ctx, impls)
	if err != nil || s[0] == nil {
		return err
	}
	return s[0].Choose(ctx, impls)
}

// Link builds each side's worker, and refuses a name that neither offers. A side
// that is not there has a worker with no solvers.
func (s Sides) Link(ctx context.Context, layout int) (programs [2]*worker.Program, err error) {
	programs[0] = new(worker.Program)
	err = s.Each(func(side int, tree *Tree) (err error) {
		programs[side], err = tree.Link(ctx, layout)
		return err
	})
	if err != nil {
		return programs, err
	}
	return programs, programs[1].CheckNames(s[1].Chosen, programs[0])
}
