package build

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
)

// Sides are the old tree and the new, which is the working tree. Where nothing is compared, Old is nil.
type Sides struct{ oldnew.Pair[*Tree] }

// Options say what the sides are.
type Options struct {
	// Revision is the old side. With none, that is the working tree too if
	// either side has settings in Env, and otherwise there is no old side.
	Revision string
	Env      oldnew.Pair[[]string]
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
	git, gitErr := gitAtTop(ctx, dir)
	commit := settings.CheckedOut(realPath(dir), func(args ...string) (string, error) {
		if gitErr != nil { // outside a checkout, the commit is unknown
			return "", gitErr
		}
		return git.run(ctx, args...)
	})
	s.New = &Tree{Name: "the working tree", Dir: dir, Env: env.New, Commit: commit, Scratch: scratch, Stderr: options.Stderr}
	switch {
	case options.Revision != "":
		s.Old, err = s.New.AtRevision(ctx, options.Revision, env.Old)
		if err != nil {
			return s, err
		}
	case len(env.Old) > 0 || len(env.New) > 0:
		s.Old = &Tree{Name: s.New.Name, Dir: dir, Env: env.Old, Commit: commit, Scratch: scratch}
	default:
		return s, nil
	}
	s.Old.nameAsSide("old")
	s.New.nameAsSide("new")
	return s, nil
}

func (t *Tree) nameAsSide(side string) {
	about := append([]string{t.Name}, t.Env...)
	t.Name = fmt.Sprintf("the %s side (%s)", side, strings.Join(about, ", "))
}

// Compares reports whether there is an old side.
func (s Sides) Compares() bool { return s.Old != nil }

// oldRevision returns the old side's revision, or nil if it has none.
func (s Sides) oldRevision() *revision {
	if s.Old == nil {
		return nil
	}
	return s.Old.revision
}

// Settings returns each side's. Those of a side that is not there are nil.
func (s Sides) Settings() (values oldnew.Pair[settings.Values]) {
	values.New = s.New.Settings
	if s.Compares() {
		values.Old = s.Old.Settings
	}
	return values
}

// Names returns the name of each side.
func (s Sides) Names() oldnew.Pair[string] {
	return oldnew.Pair[string]{Old: s.Old.Name, New: s.New.Name}
}

// OnEachSide does some work on both values of a pair at the same time, or on the new alone if the old is nil.
// If both fail, it returns the new side's error, which matters more.
func OnEachSide[S, T any](sides oldnew.Pair[*S], work func(*S) (T, error)) (made oldnew.Pair[T], err error) {
	var oldErr error
	var oldSide sync.WaitGroup
	if sides.Old != nil {
		oldSide.Go(func() { made.Old, oldErr = work(sides.Old) })
	}
	made.New, err = work(sides.New)
	oldSide.Wait()
	if err != nil {
		return made, err
	}
	return made, oldErr
}

// TestBinaries builds each side's test binaries.
func (s Sides) TestBinaries(ctx context.Context, command BenchCommand, layout int) (binaries oldnew.Pair[[]*testbin.Binary], err error) {
	if err := s.giveOldSideTestFiles(ctx, command); err != nil {
		return binaries, err
	}
	return OnEachSide(s.Pair, func(tree *Tree) ([]*testbin.Binary, error) { return tree.TestBinaries(ctx, command, layout) })
}
