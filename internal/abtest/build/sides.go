package build

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/client"
)

// Sides are the old tree and the new, which is the working tree. Where nothing is compared, Old is nil.
type Sides benchfile.Pair[*Tree]

// Options say what the sides are.
type Options struct {
	// Revision is the old side. With none, that is the working tree too if
	// either side has settings in Env, and otherwise there is no old side.
	Revision string
	Env      benchfile.Pair[[]string]
	Solvers  []string  // on both sides
	Scratch  string    // see Tree
	Stderr   io.Writer // likewise
}

// NewSides returns the sides for the current folder.
func NewSides(ctx context.Context, options Options) (s Sides, err error) {
	dir, err := os.Getwd()
	if err != nil {
		return s, err
	}
	env := options.Env
	scratch := resolve(dir, options.Scratch)
	git, _ := gitAtTop(ctx, dir) // outside a checkout, the commit is unknown
	commit := settings.CheckedOut(realPath(dir), func(args ...string) (string, error) { return git.run(ctx, args...) })
	s.New = &Tree{Name: "the working tree", Dir: dir, Env: env.New, Commit: commit, Scratch: scratch, Stderr: options.Stderr}
	switch {
	case options.Revision != "":
		s.Old, err = s.New.AtRevision(ctx, options.Revision, env.Old)
	case len(env.Old)+len(env.New) > 0:
		s.Old = &Tree{Name: s.New.Name, Dir: dir, Env: env.Old, Commit: commit, Scratch: scratch}
	}
	if err != nil {
		return s, err
	}
	if s.Old != nil {
		for age, tree := range map[string]*Tree{"old": s.Old, "new": s.New} {
			about := append([]string{tree.Name}, tree.Env...)
			tree.Name = fmt.Sprintf("the %s side (%s)", age, strings.Join(about, ", "))
		}
	}
	return s, s.addSolvers(ctx, options.Solvers)
}

// addSolvers lets the new side name each solver, so that a name means one folder on both sides.
func (s Sides) addSolvers(ctx context.Context, impls []string) error {
	for _, impl := range impls {
		name, err := s.New.addSolver(ctx, impl, "")
		if err == nil && s.Old != nil {
			_, err = s.Old.addSolver(ctx, impl, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Names returns the name of each side.
func (s Sides) Names() benchfile.Pair[string] {
	return benchfile.Pair[string]{Old: s.Old.Name, New: s.New.Name}
}

// onEachSide does the sides' work at the same time. The new side's error matters more.
func onEachSide[T any](s Sides, work func(*Tree) (T, error)) (made benchfile.Pair[T], err error) {
	var oldErr error
	var oldSide sync.WaitGroup
	if s.Old != nil {
		oldSide.Go(func() { made.Old, oldErr = work(s.Old) })
	}
	made.New, err = work(s.New)
	oldSide.Wait()
	return made, cmp.Or(err, oldErr)
}

// Workers builds each side's worker. A side that is not there has a worker with no solvers.
func (s Sides) Workers(ctx context.Context, layout int) (benchfile.Pair[client.Program], error) {
	return onEachSide(s, func(tree *Tree) (client.Program, error) { return tree.Worker(ctx, layout) })
}

// TestBinaries builds each side's test binaries.
func (s Sides) TestBinaries(ctx context.Context, command BenchCommand, layout int) (binaries benchfile.Pair[[]*testbin.Binary], err error) {
	if err := s.giveOldSideTestFiles(ctx, command); err != nil {
		return binaries, err
	}
	return onEachSide(s, func(tree *Tree) ([]*testbin.Binary, error) { return tree.TestBinaries(ctx, command, layout) })
}
